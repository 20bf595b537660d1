#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "libmap/core/geometry.hpp"

namespace libmap::editing {

/// What the items of a list can be found by.
enum class KeyKind : std::uint8_t { number, game_id, name, place, patrol, tile };

/// The key of an item that lies within `box`.
std::int64_t place_key(CellRect box);
/// Names that differ only in letter case have the same key; so may others.
std::int64_t name_key(std::string_view name);

/// Finds the items of a list by their keys, without a look at the others. The keys of an key_kind
/// are gathered when it is first asked about. Positions come in rising order, and are passed so.
class ListIndex {
public:
    /// Gives the key of the item at a position, if it has one.
    using KeyOf = std::function<std::optional<std::int64_t>(std::size_t, KeyKind)>;

    ListIndex(std::size_t size, KeyOf key_of);

    std::vector<std::size_t> having(KeyKind key_kind, std::int64_t key,
                                    std::size_t most = static_cast<std::size_t>(-1));
    std::optional<std::int64_t> highest(KeyKind key_kind);
    /// The items whose box meets `area`, and some that lie close to it.
    std::vector<std::size_t> near(CellRect area);

    /// Called before these items are taken out, and after these have been put in.
    void erasing(std::span<const std::size_t> positions);
    void inserted(std::span<const std::size_t> positions);
    /// Has `alter` change the item at this position.
    void replace(std::size_t position, const std::function<void()>& alter);

private:
    using Keys = std::set<std::pair<std::int64_t, std::uint64_t>>;  // Each with its item's label.

    Keys& keys(KeyKind key_kind);
    void note(std::size_t position, bool present);
    void relabel(std::size_t size);
    std::size_t position_of(std::uint64_t label) const;

    KeyOf key_of_;
    /// A rising number for each item, which stays the same while others come and go.
    std::vector<std::uint64_t> labels_;
    std::map<KeyKind, Keys> keys_;
};

/// Takes the items at these rising positions out of a list, in one pass.
template <class T>
std::vector<T> take_out(std::vector<T>& items, std::span<const std::size_t> positions) {
    std::vector<T> taken;
    taken.reserve(positions.size());
    const auto at = [&](std::size_t position) { return items.begin() + position; };
    for (std::size_t i = 0; i < positions.size(); ++i) {
        taken.push_back(std::move(items[positions[i]]));
        const std::size_t end = i + 1 < positions.size() ? positions[i + 1] : items.size();
        std::move(at(positions[i] + 1), at(end), at(positions[i] - i));
    }
    items.resize(items.size() - positions.size());
    return taken;
}

/// The inverse of `take_out`.
template <class T>
void put_in(std::vector<T>& items, std::span<const std::size_t> positions, std::vector<T> taken) {
    items.resize(items.size() + positions.size());
    const auto at = [&](std::size_t position) { return items.begin() + position; };
    for (std::size_t i = positions.size(), end = items.size(); i-- > 0; end = positions[i]) {
        std::move_backward(at(positions[i] - i), at(end - i - 1), at(end));
        items[positions[i]] = std::move(taken[i]);
    }
}

}  // namespace libmap::editing
