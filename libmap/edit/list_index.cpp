#include "libmap/edit/list_index.hpp"

#include <algorithm>

#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"

namespace libmap::editing {
namespace {

constexpr std::uint64_t label_gap = std::uint64_t{1} << 32;

// Places are a loose quadtree: a box is filed under the square that holds its corner, at the first
// level whose squares are as large as the box. The keys of a level run in reading order.
constexpr int finest_level = 2;
constexpr int coarsest_level = 29;
constexpr int square_bits = 29;

std::int64_t square_of(std::int64_t cell, int level) {
    constexpr std::int64_t farthest = std::int64_t{1} << coarsest_level;
    return (std::clamp(cell, -farthest, farthest) + farthest) >> level;
}

std::int64_t square_key(int level, std::int64_t row, std::int64_t column) {
    return (std::int64_t{level} << square_bits | row) << square_bits | column;
}

}  // namespace

std::int64_t place_key(CellRect box) {
    int level = finest_level;
    while (level < coarsest_level && std::max(box.width, box.height) > 1 << level) ++level;
    return square_key(level, square_of(box.y, level), square_of(box.x, level));
}

std::int64_t name_key(std::string_view name) {
    return static_cast<std::int64_t>(hash_bytes(to_lower(name)));
}

ListIndex::ListIndex(std::size_t size, KeyOf key_of) : key_of_(std::move(key_of)) { relabel(size); }

void ListIndex::relabel(std::size_t size) {
    keys_.clear();
    labels_.resize(size);
    for (std::size_t i = 0; i < size; ++i) labels_[i] = (i + 1) * label_gap;
}

std::size_t ListIndex::position_of(std::uint64_t label) const {
    return std::lower_bound(labels_.begin(), labels_.end(), label) - labels_.begin();
}

ListIndex::Keys& ListIndex::keys(KeyKind key_kind) {
    if (!keys_.contains(key_kind)) {
        std::vector<Keys::value_type> all;
        for (std::size_t i = 0; i < labels_.size(); ++i) {
            if (const auto key = key_of_(i, key_kind)) all.emplace_back(*key, labels_[i]);
        }
        std::sort(all.begin(), all.end());
        keys_[key_kind] = Keys(all.begin(), all.end());
    }
    return keys_[key_kind];
}

std::vector<std::size_t> ListIndex::having(KeyKind key_kind, std::int64_t key, std::size_t most) {
    const Keys& all = keys(key_kind);
    std::vector<std::size_t> found;
    for (auto at = all.lower_bound({key, 0});
         at != all.end() && at->first == key && found.size() < most; ++at)
        found.push_back(position_of(at->second));
    return found;
}

std::optional<std::int64_t> ListIndex::highest(KeyKind key_kind) {
    const Keys& all = keys(key_kind);
    return all.empty() ? std::nullopt : std::optional(all.rbegin()->first);
}

std::vector<std::size_t> ListIndex::near(CellRect area) {
    const Keys& all = keys(KeyKind::place);
    std::vector<std::size_t> found;
    constexpr std::int64_t mask = (std::int64_t{1} << square_bits) - 1;
    for (int level = finest_level; level <= coarsest_level && !all.empty(); ++level) {
        const std::int64_t side = std::int64_t{1} << level;
        const std::int64_t left = square_of(area.x - side, level);
        const std::int64_t right = square_of(std::int64_t{area.x} + area.width, level);
        const std::int64_t last =
            square_key(level, square_of(std::int64_t{area.y} + area.height, level), right);
        auto at = all.lower_bound({square_key(level, square_of(area.y - side, level), left), 0});
        while (at != all.end() && at->first <= last) {
            const std::int64_t row = at->first >> square_bits & mask;
            const std::int64_t column = at->first & mask;
            if (column >= left && column <= right) {
                found.push_back(position_of(at++->second));
            } else {
                at = all.lower_bound({square_key(level, column < left ? row : row + 1, left), 0});
            }
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

void ListIndex::note(std::size_t position, bool present) {
    for (auto& [key_kind, all] : keys_) {
        const auto key = key_of_(position, key_kind);
        if (key && present) all.emplace(*key, labels_[position]);
        if (key && !present) all.erase({*key, labels_[position]});
    }
}

void ListIndex::erasing(std::span<const std::size_t> positions) {
    for (const std::size_t position : positions) note(position, false);
    take_out(labels_, positions);
}

void ListIndex::inserted(std::span<const std::size_t> positions) {
    put_in(labels_, positions, std::vector<std::uint64_t>(positions.size()));
    for (const std::size_t position : positions) {
        // Each run of new items is spread evenly between its neighbours.
        std::size_t end = position;
        while (end < labels_.size() && labels_[end] == 0) ++end;
        const std::uint64_t low = position > 0 ? labels_[position - 1] : 0;
        const std::uint64_t step =
            end < labels_.size() ? (labels_[end] - low) / (end - position + 1) : label_gap;
        if (step == 0) return relabel(labels_.size());
        for (std::size_t i = position; i < end; ++i) labels_[i] = low + (i - position + 1) * step;
        note(position, true);
    }
}

void ListIndex::replace(std::size_t position, const std::function<void()>& alter) {
    note(position, false);
    alter();
    note(position, true);
}

}  // namespace libmap::editing
