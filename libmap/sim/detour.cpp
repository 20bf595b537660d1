#include "libmap/sim/detour.hpp"

#include <cstdlib>
#include <queue>

#include "libmap/core/hash_table.hpp"

namespace libmap::sim {
namespace {

// Whole numbers, so that equal lengths compare equal. Their ratio is √2 to seven places.
constexpr std::int64_t straight_cost = 2378;
constexpr std::int64_t diagonal_cost = 3363;

struct Reached {
    std::int64_t cost = -1;  ///< Negative until the cell is reached.
    CellPos from;
};

struct Frontier {
    std::int64_t estimate;
    std::int64_t cost;
    CellPos cell;

    /// The queue's top is the lowest estimate, and among equals the nearest to the goal.
    friend bool operator<(const Frontier& a, const Frontier& b) {
        if (a.estimate != b.estimate) return a.estimate > b.estimate;
        return a.cost != b.cost ? a.cost < b.cost : a.cell < b.cell;
    }
};

/// No route between the cells costs less.
std::int64_t least_cost(const WalkGrid& grid, CellPos a, CellPos b) {
    const int shorter = std::min(std::abs(a.x - b.x), std::abs(a.y - b.y));
    const int longer = std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
    const Orientation orientation = grid.projection().orientation;
    // On a staggered grid, a diagonal step may pass two rows.
    if (orientation == Orientation::staggered) return longer * (diagonal_cost / 2);
    if (orientation == Orientation::hexagonal) return longer * straight_cost;
    if (grid.movement().moves == Moves::four) return (longer + shorter) * straight_cost;
    return (longer - shorter) * straight_cost + shorter * diagonal_cost;
}

}  // namespace

std::vector<CellPos> find_detour(const WalkGrid& grid, const BitGrid& taken, CellPos from,
                                 CellPos to, int effort) {
    const CellRect bounds = grid.bounds();
    HashTable<std::uint32_t, Reached> reached;
    const auto at = [&](CellPos cell) -> Reached& {
        return reached[static_cast<std::uint32_t>(cell.y - bounds.y) * bounds.width +
                       (cell.x - bounds.x)];
    };
    std::priority_queue<Frontier> frontier;
    at(from).cost = 0;
    frontier.push({0, 0, from});
    while (!frontier.empty() && frontier.top().cell != to) {
        const Frontier nearest = frontier.top();
        frontier.pop();
        if (nearest.cost > at(nearest.cell).cost) continue;
        if (effort-- == 0) return {};
        for (const auto step : grid.steps_from(nearest.cell)) {
            if (taken[step.to]) continue;
            const auto cost = nearest.cost + (step.diagonal ? diagonal_cost : straight_cost);
            Reached& known = at(step.to);
            if (known.cost >= 0 && known.cost <= cost) continue;
            known = {cost, nearest.cell};
            frontier.push({cost + least_cost(grid, step.to, to), cost, step.to});
        }
    }
    if (frontier.empty()) return {};

    std::vector<CellPos> steps;
    for (CellPos cell = to; cell != from; cell = at(cell).from) steps.push_back(cell);
    std::reverse(steps.begin(), steps.end());
    return steps;
}

}  // namespace libmap::sim
