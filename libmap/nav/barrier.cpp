#include "libmap/nav/barrier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/nav/grid_internals.hpp"
#include "libmap/nav/lattice.hpp"

namespace libmap {
namespace {

/// Dijkstra's search through walls. Most steps cost nothing, so it floods one price at a time, and
/// needs only a byte for each cell.
class BarrierSearch {
public:
    BarrierSearch(const Scene& scene, const WalkGrid& grid)
        : grid_(grid),
          blocked_(grid.movement().fly ? scene.cells.fly_blocked() : scene.cells.walk_blocked()),
          barred_(scene.cells.barred()),
          size_(grid.movement().agent_size),
          ways_(nav::sides.begin(), nav::sides.end()),
          arrivals_({grid.bounds().x, grid.bounds().y, grid.bounds().width - size_ + 1,
                     grid.bounds().height - size_ + 1},
                    unreached) {
        const bool cuts = grid.movement().moves == Moves::eight_cut;
        const int corners = nav::is_hexagonal(grid.projection()) ? 2 : cuts ? 4 : 0;
        ways_.insert(ways_.end(), nav::corners.begin(), nav::corners.begin() + corners);
    }

    void add_start(CellPos cell) { pending_[{}].push_back({cell, at_start}); }

    std::optional<Barrier> run(const std::function<bool(CellPos)>& is_goal) {
        while (!pending_.empty()) {
            auto level = pending_.extract(pending_.begin());
            for (std::vector<Arrival> wave = std::move(level.mapped()); !wave.empty();) {
                std::vector<Arrival> next;
                for (const Arrival arrival : wave) {
                    if (arrivals_[arrival.cell] != unreached) continue;
                    arrivals_[arrival.cell] = arrival.way;
                    if (grid_.open(arrival.cell) && is_goal(arrival.cell))
                        return trace(arrival.cell);
                    spread(arrival.cell, level.key(), next);
                }
                wave = std::move(next);
            }
        }
        return std::nullopt;
    }

private:
    static constexpr std::uint8_t at_start = 8;
    static constexpr std::uint8_t unreached = 9;

    using Price = std::pair<int, int>;  ///< Steep steps, then blocked cells and barred sides.
    struct Arrival {
        CellPos cell;
        std::uint8_t way;  ///< Into `ways_`.
    };

    CellPos beside(CellPos cell, nav::LatticePos way) const {
        return nav::neighbour(grid_.projection(), cell, way);
    }

    /// Visits the blocked cells that the agent comes to cover by a step.
    template <class Visit>
    void for_each_obstacle(CellPos from, CellPos to, const Visit& visit) const {
        if (grid_.open(to)) return;
        const CellRect before{from.x, from.y, size_, size_};
        for (const CellPos cell : CellRect{to.x, to.y, size_, size_}) {
            if (blocked_[cell] && !before.contains(cell)) visit(cell);
        }
    }

    /// Visits the barred sides that the agent's cells cross in a step, and the walls that it comes
    /// to lie astride, each as the two cells that it parts.
    template <class Visit>
    void for_each_barred_side(CellPos from, CellPos to, const Visit& visit) const {
        const BarredSides& of_agent = GridInternals::barred(grid_);
        if (of_agent.empty()) return;
        const CellRect before{from.x, from.y, size_, size_};
        if (bars_step(of_agent, from, to)) {
            for (const CellPos cell : before) {
                if (bars_step(barred_, cell, cell + (to - from))) visit(cell, cell + (to - from));
            }
        }
        if (grid_.open(to)) return;
        const CellRect after{to.x, to.y, size_, size_};
        for (const CellPos cell : after) {
            for (const CellPos next : {cell + CellPos{1, 0}, cell + CellPos{0, 1}}) {
                if (!after.contains(next) || before.contains(cell) || before.contains(next))
                    continue;
                if (bars_step(barred_, cell, next) && bars_step(barred_, next, cell))
                    visit(cell, next);
            }
        }
    }

    /// A diagonal past a barred side needs a way round, so the straight steps stand for it.
    bool is_barred_corner(CellPos cell, std::size_t way) const {
        return way >= nav::sides.size() && !GridInternals::barred(grid_).empty() &&
               !nav::is_hexagonal(grid_.projection()) &&
               GridInternals::bars_corner(grid_, cell, ways_[way]);
    }

    void spread(CellPos cell, Price price, std::vector<Arrival>& for_free) {
        for (std::size_t way = 0; way < ways_.size(); ++way) {
            const CellPos to = beside(cell, ways_[way]);
            if (arrivals_.value_or(to, at_start) != unreached || is_barred_corner(cell, way))
                continue;
            Price total{price.first + (GridInternals::within_limits(grid_, cell, to) ? 0 : 1),
                        price.second};
            for_each_obstacle(cell, to, [&](CellPos) { ++total.second; });
            for_each_barred_side(cell, to, [&](CellPos, CellPos) { ++total.second; });
            (total == price ? for_free : pending_[total])
                .push_back({to, static_cast<std::uint8_t>(way)});
        }
    }

    Barrier trace(CellPos cell) const {
        Barrier barrier;
        std::set<CellPos> listed;
        std::set<std::pair<CellPos, CellPos>> sides_listed;
        while (arrivals_[cell] != at_start) {
            const CellPos before = beside(cell, nav::LatticePos{} - ways_[arrivals_[cell]]);
            if (!GridInternals::within_limits(grid_, before, cell)) barrier.steep.push_back(cell);
            for_each_obstacle(before, cell, [&](CellPos obstacle) {
                if (listed.insert(obstacle).second) barrier.blocked.push_back(obstacle);
            });
            for_each_barred_side(before, cell, [&](CellPos a, CellPos b) {
                if (sides_listed.emplace(std::min(a, b), std::max(a, b)).second)
                    barrier.barred.emplace_back(a, b);
            });
            cell = before;
        }
        std::reverse(barrier.blocked.begin(), barrier.blocked.end());
        std::reverse(barrier.steep.begin(), barrier.steep.end());
        std::reverse(barrier.barred.begin(), barrier.barred.end());
        return barrier;
    }

    const WalkGrid& grid_;
    const BitGrid& blocked_;
    const BarredSides& barred_;
    int size_;
    std::vector<nav::LatticePos> ways_;
    Grid<std::uint8_t, CellSpace> arrivals_;  ///< For the cells on which the agent is in the map.
    std::map<Price, std::vector<Arrival>> pending_;
};

/// The first few of many, each as `name` gives it, and how many more there are.
template <class Item, class Name>
std::string list_some(std::span<const Item> items, const Name& name) {
    constexpr std::size_t most = 12;
    std::vector<std::string> names;
    for (const Item& item : items.first(std::min(most, items.size()))) names.push_back(name(item));
    return join(names, ", ") +
           (items.size() > most ? fmt::format(" and {} more", items.size() - most) : "");
}

}  // namespace

std::vector<CellPos> Barrier::cells() const {
    std::vector<CellPos> all = blocked;
    all.insert(all.end(), steep.begin(), steep.end());
    for (const auto& [from, to] : barred) all.push_back(to);
    return all;
}

std::optional<Barrier> find_barrier(const Scene& scene, const WalkGrid& grid,
                                    std::span<const CellRun> from,
                                    const std::function<bool(CellPos)>& is_goal) {
    BarrierSearch search(scene, grid);
    for (const CellRun run : from) {
        for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
            if (grid.open(cell)) search.add_start(cell);
        }
    }
    return search.run(is_goal);
}

std::string describe(const Barrier& barrier) {
    std::vector<std::string> changes;
    std::vector<std::string> places;
    if (!barrier.blocked.empty()) {
        changes.push_back("opening " + counted(barrier.blocked.size(), "cell"));
        places.push_back(list_cells(barrier.blocked));
    }
    if (!barrier.barred.empty()) {
        changes.push_back("clearing " + counted(barrier.barred.size(), "barred side"));
        places.push_back(list_some(std::span(barrier.barred), [](const auto& step) {
            return fmt::format("from {} to {}", to_string(step.first), to_string(step.second));
        }));
    }
    if (!barrier.steep.empty()) {
        changes.push_back("levelling " + counted(barrier.steep.size(), "step"));
        places.push_back("onto " + list_cells(barrier.steep));
    }
    return fmt::format("{} would make a way: {}", join(changes, " and "), join(places, "; "));
}

std::string list_cells(std::span<const CellPos> cells) {
    return list_some(cells, [](CellPos cell) { return to_string(cell); });
}

}  // namespace libmap
