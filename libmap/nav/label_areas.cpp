#include <algorithm>
#include <numeric>
#include <utility>

#include "libmap/nav/areas.hpp"
#include "libmap/nav/bits.hpp"
#include "libmap/nav/drop_cycles.hpp"

namespace libmap {

/// Cuts the rows into runs, unites the runs that touch, and numbers the sets. Until then,
/// `Areas::run_areas_` holds each run's parent, which is never a later run.
class AreaLabeller {
public:
    explicit AreaLabeller(const WalkGrid& grid)
        : grid_(grid), bounds_(grid.bounds()), parents_(areas_.run_areas_) {}

    Areas label() && {
        cut_runs();
        if (grid_.plain()) {
            for (int y = bounds_.y + 1; y < bounds_.bottom(); ++y) unite_with_row_above(y);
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
    bool two_way(CellPos a, CellPos b) const {
        return grid_.can_step(a, b) && grid_.can_step(b, a);
    }

    void cut_runs() {
        areas_.open_ = grid_.open_cells();
        areas_.run_starts_ = BitGrid(bounds_);
        areas_.runs_before_.reserve(areas_.open_.row(bounds_.y).size() * bounds_.height);
        const bool plain = grid_.plain();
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
        parents_.resize(runs);
        std::iota(parents_.begin(), parents_.end(), 0);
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

    void unite_with_row_above(int y) {
        const nav::BitLine above = areas_.open_.row(y - 1);
        const nav::BitLine here = areas_.open_.row(y);
        for (std::size_t i = 0; i < here.size(); ++i) {
            const auto unite_at = [&](std::uint64_t cells, int offset_above) {
                nav::for_each_bit(cells, [&](int bit) {
                    const int x = bounds_.x + static_cast<int>(i) * 64 + bit;
                    unite(areas_.run_at({x, y}), areas_.run_at({x + offset_above, y - 1}));
                });
            };
            const std::uint64_t left = nav::bits_before(here, i);
            const std::uint64_t above_left = nav::bits_before(above, i);
            unite_at(here[i] & above[i] & ~(left & above_left), 0);
            if (grid_.movement().moves != Moves::eight_cut) continue;
            unite_at(here[i] & ~above[i] & above_left & ~left, -1);
            unite_at(here[i] & ~above[i] & nav::bits_after(above, i) & ~nav::bits_after(here, i),
                     1);
        }
    }

    void unite_by_steps() {
        for (const CellPos cell : bounds_) {
            if (!grid_.open(cell)) continue;
            const std::uint32_t run = areas_.run_at(cell);
            for (const auto& step : grid_.steps_from(cell)) {
                // Such a diagonal joins nothing that two straight steps do not.
                if (step.diagonal && grid_.movement().moves == Moves::eight) continue;
                if (!grid_.within_limits(step.to, cell)) {
                    areas_.drops_.push_back({.edge = cell, .landing = step.to});
                } else if (step.to < cell) {
                    unite(run, areas_.run_at(step.to));
                }
            }
        }
    }

    void number_areas() {
        std::uint32_t run = 0;
        for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
            const nav::BitLine open = areas_.open_.row(y);
            const nav::BitLine starts = areas_.run_starts_.row(y);
            for (std::size_t i = 0; i < open.size(); ++i) {
                // Each word counts its own cells; those before its first start end an earlier run.
                std::uint64_t uncounted = open[i];
                const auto count_up_to = [&](std::uint64_t later_starts) {
                    const std::uint64_t cells = uncounted & ~later_starts & (later_starts - 1);
                    if (cells != 0) areas_.sizes_[parents_[run - 1]] += nav::count_bits(cells);
                    uncounted ^= cells;
                };
                count_up_to(starts[i]);
                for (std::uint64_t rest = starts[i]; rest != 0; count_up_to(rest &= rest - 1)) {
                    const int x = bounds_.x + static_cast<int>(i) * 64 + std::countr_zero(rest);
                    parents_[run] =
                        parents_[run] == run ? add_area({x, y}) : parents_[parents_[run]];
                    ++run;
                }
            }
        }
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
