#include "libmap/nav/search/step_search.hpp"

namespace libmap::nav {
namespace {

/// The box around some cells, on the lattice.
Rect<LatticeSpace> lattice_box(const Projection& projection, std::span<const CellRun> runs) {
    Rect<LatticeSpace> box;
    for (const CellRun run : runs) {
        // Along a row each coordinate only rises or only falls, so the ends are the extremes.
        for (const int x : {run.left, run.right - 1}) {
            const LatticePos point = to_lattice(projection, {x, run.y});
            box = unite(box, {point.x, point.y, 1, 1});
        }
    }
    return box;
}

/// A lower bound on the cost from a cell into a box, which is exact if that is a single cell.
Cost cost_into(const WalkGrid& grid, CellPos cell, Rect<LatticeSpace> box) {
    const LatticePos point = to_lattice(grid.projection(), cell);
    const LatticePos nearest{std::clamp(point.x, box.x, box.right() - 1),
                             std::clamp(point.y, box.y, box.bottom() - 1)};
    return open_ground_cost(grid, nearest - point);
}

}  // namespace

bool runs_hold(std::span<const CellRun> runs, CellPos cell) {
    const auto run = std::partition_point(runs.begin(), runs.end(), [&](CellRun candidate) {
        return CellPos{candidate.right - 1, candidate.y} < cell;
    });
    return run != runs.end() && run->y == cell.y && run->left <= cell.x;
}

std::optional<CellSearch::Reached> search_by_steps(const WalkGrid& grid,
                                                   std::span<const CellRun> from,
                                                   std::span<const CellRun> to,
                                                   const StepFilter& filter, CellSearch& search) {
    const auto box = lattice_box(grid.projection(), to);
    if (box.empty()) return std::nullopt;
    const auto offer = [&](CellPos cell, CellPos parent, Cost cost) {
        search.offer(cell, parent, cost, [&] { return cost_into(grid, cell, box); });
    };
    search.start(grid.bounds());
    for (const CellRun run : from) {
        for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
            if (grid.open(cell)) offer(cell, cell, 0);
        }
    }
    std::int64_t effort = filter.effort;
    while (const auto reached = search.take()) {
        if (runs_hold(to, reached->cell)) return reached;
        if (effort-- == 0) break;
        for (const auto& step : grid.steps_from(reached->cell)) {
            if (filter.avoided != nullptr && (*filter.avoided)[step.to]) continue;
            offer(step.to, reached->cell,
                  reached->cost + (step.diagonal ? diagonal_cost : straight_cost));
        }
    }
    return std::nullopt;
}

}  // namespace libmap::nav
