#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#include "libmap/nav/areas.hpp"
#include "libmap/nav/bits.hpp"
#include "libmap/nav/drop_cycles.hpp"
#include "libmap/nav/grid_internals.hpp"

namespace libmap {
namespace {

/// For each bit of a line, how many are set up to and including it. A table serves eight at a time.
void running_counts(nav::BitLine line, std::vector<std::uint16_t>& counts) {
    using Eight = std::array<std::uint16_t, 8>;
    static constexpr auto within_byte = [] {
        std::array<Eight, 256> table{};
        for (unsigned byte = 0; byte < 256; ++byte) {
            for (int bit = 0; bit < 8; ++bit)
                table[byte][bit] = std::popcount(byte & ((2U << bit) - 1));
        }
        return table;
    }();
    counts.resize(line.size() * 64);
    std::uint16_t* out = counts.data();
    std::uint16_t before = 0;
    for (std::uint64_t word : line) {
        for (int byte = 0; byte < 8; ++byte, word >>= 8, out += 8) {
            Eight eight = within_byte[word & 0xFF];
            for (auto& count : eight) count += before;
            std::memcpy(out, eight.data(), sizeof eight);
            before += within_byte[word & 0xFF].back();
        }
    }
}

/// Two runs that touch.
struct RunContact {
    std::uint32_t above;
    std::uint32_t below;
};

}  // namespace

/// Cuts the rows into runs, unites the runs that touch, and numbers the sets. Until then,
/// `Areas::run_areas_` holds each run's parent, which is never a later run.
class AreaLabeller {
public:
    explicit AreaLabeller(const WalkGrid& grid)
        : grid_(grid), bounds_(grid.bounds()), parents_(areas_.run_areas_) {}

    Areas label() && {
        cut_runs();
        if (GridInternals::plain(grid_)) {
            unite_rows();
            number_areas();
        } else {
            unite_by_steps();
            number_areas();
            merge_cycles();
        }
        const auto& sizes = areas_.sizes_;
        if (!sizes.empty()) {
            areas_.largest_ =
                static_cast<int>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
        }
        return std::move(areas_);
    }

private:
    /// For open cells that are next in a row. Staggered ones may share no more than a corner.
    bool two_way(CellPos a, CellPos b) const {
        if (is_staggered(grid_.projection())) return grid_.can_step(a, b) && grid_.can_step(b, a);
        return GridInternals::allows(grid_, a, b) && GridInternals::allows(grid_, b, a);
    }

    bool can_take_back(CellPos from, StepList::Step step) const {
        if (step.diagonal && !GridInternals::barred(grid_).empty())
            return grid_.can_step(step.to, from);
        return GridInternals::allows(grid_, step.to, from);
    }

    void cut_runs() {
        areas_.open_ = grid_.open_cells();
        areas_.run_starts_ = BitGrid(bounds_);
        areas_.runs_before_.reserve(areas_.open_.row(bounds_.y).size() * bounds_.height);
        const bool plain = GridInternals::plain(grid_);
        std::uint32_t runs = 0;
        for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
            const nav::BitLine open = areas_.open_.row(y);
            const auto starts = areas_.run_starts_.row(y);
            for (std::size_t i = 0; i < open.size(); ++i) {
                starts[i] = open[i] & ~nav::bits_before(open, i);
                if (!plain) starts[i] |= breaks_among(open[i] & ~starts[i], i, y);
                areas_.runs_before_.push_back(runs);
                runs += nav::count_bits(starts[i]);
            }
        }
        parents_.reserve(runs);
    }

    /// Makes each run up to the end of a row a set of its own. Row by row, they stay in the cache.
    void add_runs_up_to(int y) {
        const std::size_t known = parents_.size();
        parents_.resize(areas_.run_at({bounds_.right() - 1, y}) + 1);
        std::iota(parents_.begin() + known, parents_.end(), known);
    }

    /// Which of some cells in a word cannot be stepped to and from on their left.
    std::uint64_t breaks_among(std::uint64_t cells, std::size_t word, int y) const {
        std::uint64_t breaks = 0;
        nav::for_each_bit(cells, [&](int bit) {
            const int x = bounds_.x + static_cast<int>(word) * 64 + bit;
            if (!two_way({x - 1, y}, {x, y})) breaks |= std::uint64_t{1} << bit;
        });
        return breaks;
    }

    /// Rem's algorithm: climbs from both runs at once, and hangs what it passes on the other side.
    void unite(std::uint32_t a, std::uint32_t b) {
        while (parents_[a] != parents_[b]) {
            if (parents_[a] < parents_[b]) std::swap(a, b);
            a = std::exchange(parents_[a], parents_[b]);
        }
    }

    void unite_rows() {
        std::vector<std::uint16_t> runs_above;
        std::vector<std::uint16_t> runs_below;
        std::vector<RunContact> room(bounds_.width + 1);
        running_counts(areas_.run_starts_.row(bounds_.y), runs_below);
        add_runs_up_to(bounds_.y);
        for (int y = bounds_.y + 1; y < bounds_.bottom(); ++y) {
            add_runs_up_to(y);
            std::swap(runs_above, runs_below);
            running_counts(areas_.run_starts_.row(y), runs_below);
            const auto contacts =
                find_contacts(y, runs_above.data(), runs_below.data(), room.data());
            // The runs below are still sets of their own, so each can join one above without a
            // test. Most contacts then have nothing left to do.
            for (const auto [above, below] : contacts) {
                parents_[below] = parents_[above] = parents_[parents_[above]];
            }
            for (const auto [above, below] : contacts) unite(above, below);
        }
    }

    /// Lists in `room` where a row's runs touch those above. The counts are from `running_counts`.
    std::span<RunContact> find_contacts(int y, const std::uint16_t* runs_above,
                                        const std::uint16_t* runs_below, RunContact* room) const {
        const nav::BitLine above = areas_.open_.row(y - 1);
        const nav::BitLine below = areas_.open_.row(y);
        const std::uint32_t before_above =
            areas_.runs_before_[(y - 1 - bounds_.y) * above.size()] - 1;
        const std::uint32_t before_below = areas_.runs_before_[(y - bounds_.y) * above.size()] - 1;
        const bool cuts = grid_.movement().moves == Moves::eight_cut;
        RunContact* end = room;
        for (std::size_t i = 0; i < below.size(); ++i) {
            const std::uint64_t above_left = nav::bits_before(above, i);
            const std::uint64_t below_left = nav::bits_before(below, i);
            // Where one run starts while the other goes on; or, cutting corners, has just ended.
            const std::uint64_t meet =
                cuts ? (above[i] | above_left) & (below[i] | below_left) : above[i] & below[i];
            nav::for_each_bit(meet & ~(above_left & below_left), [&](int bit) {
                *end++ = {before_above + runs_above[i * 64 + bit],
                          before_below + runs_below[i * 64 + bit]};
            });
        }
        return {room, end};
    }

    void unite_by_steps() {
        add_runs_up_to(bounds_.bottom() - 1);
        for (const CellPos cell : bounds_) {
            if (!grid_.open(cell)) continue;
            const std::uint32_t run = areas_.run_at(cell);
            for (const auto& step : grid_.steps_from(cell)) {
                // Such a diagonal joins nothing that two straight steps do not.
                if (step.diagonal && grid_.movement().moves == Moves::eight) continue;
                if (!can_take_back(cell, step)) {
                    areas_.drops_.push_back({.edge = cell, .landing = step.to});
                } else if (step.to < cell) {
                    unite(run, areas_.run_at(step.to));
                }
            }
        }
    }

    void number_areas() {
        std::uint32_t count = 0;
        for (std::uint32_t run = 0; run < parents_.size(); ++run) {
            parents_[run] = parents_[run] == run ? count++ : parents_[parents_[run]];
        }
        areas_.sizes_.resize(count);
        areas_.first_cells_.reserve(count);
        measure_areas();
    }

    /// Adds the runs to their areas' sizes, cut where words end.
    void measure_areas() {
        const std::uint32_t* area = parents_.data();  // Of the next run.
        const std::uint32_t* const end = area + parents_.size();
        const std::uint32_t* other_area = area;  // The first after it that differs.
        for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
            const nav::BitLine open = areas_.open_.row(y);
            const nav::BitLine starts = areas_.run_starts_.row(y);
            for (std::size_t i = 0; i < open.size(); ++i) {
                if (open[i] == 0) continue;
                const std::uint64_t continuing = open[i] & ~starts[i];
                const std::uint64_t firsts = starts[i] | (continuing & 1);
                const CellPos origin{bounds_.x + static_cast<int>(i) * 64, y};
                area -= continuing & 1;
                if (other_area <= area) {
                    other_area = std::find_if(area, end,
                                              [first = *area](auto next) { return next != first; });
                }
                // Mostly a word lies in one area.
                if (const auto* after = area + nav::count_bits(firsts); after <= other_area) {
                    add_cells(*area, origin + CellPos{std::countr_zero(firsts), 0},
                              nav::count_bits(open[i]));
                    area = after;
                    continue;
                }
                std::uint64_t lasts = open[i] & ~(continuing >> 1);
                for (std::uint64_t rest = firsts; rest != 0; rest &= rest - 1, lasts &= lasts - 1) {
                    const int first = std::countr_zero(rest);
                    add_cells(*area++, origin + CellPos{first, 0},
                              std::countr_zero(lasts) - first + 1);
                }
            }
        }
    }

    void add_cells(std::uint32_t area, CellPos first, std::uint32_t count) {
        if (areas_.sizes_[area] == 0) areas_.first_cells_.push_back(first);
        areas_.sizes_[area] += count;
    }

    std::uint32_t add_area(CellPos first_cell) {
        areas_.first_cells_.push_back(first_cell);
        areas_.sizes_.push_back(0);
        return areas_.count() - 1;
    }

    /// Names the areas of each drop, and keeps the first drop for each pair of different ones.
    void sort_drops() {
        auto& drops = areas_.drops_;
        for (AreaDrop& drop : drops) {
            drop.from = areas_.area_at(drop.edge);
            drop.to = areas_.area_at(drop.landing);
        }
        std::erase_if(drops, [](const AreaDrop& drop) { return drop.from == drop.to; });
        const auto pair = [](const AreaDrop& drop) { return std::pair(drop.from, drop.to); };
        std::stable_sort(drops.begin(), drops.end(),
                         [&](const auto& a, const auto& b) { return pair(a) < pair(b); });
        const auto same = [&](const auto& a, const auto& b) { return pair(a) == pair(b); };
        drops.erase(std::unique(drops.begin(), drops.end(), same), drops.end());
    }

    void merge_cycles() {
        sort_drops();
        if (areas_.drops_.empty()) return;
        const std::vector<int> leaders = nav::cycle_leaders(areas_);
        const auto sizes = std::exchange(areas_.sizes_, {});
        const auto first_cells = std::exchange(areas_.first_cells_, {});
        std::vector<std::uint32_t> numbers(leaders.size());
        for (std::size_t area = 0; area < leaders.size(); ++area) {
            const std::size_t leader = leaders[area];
            numbers[area] = leader == area ? add_area(first_cells[area]) : numbers[leader];
            areas_.sizes_[numbers[area]] += sizes[area];
        }
        for (auto& area : areas_.run_areas_) area = numbers[area];
        sort_drops();
    }

    const WalkGrid& grid_;
    CellRect bounds_;
    Areas areas_;
    std::vector<std::uint32_t>& parents_;
};

Areas label_areas(const WalkGrid& grid) { return AreaLabeller(grid).label(); }

}  // namespace libmap
