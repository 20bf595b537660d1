#include <cstdlib>

#include "libmap/nav/lattice.hpp"
#include "libmap/nav/route_finder.hpp"

namespace libmap {
namespace {

/// Whether the agent can step along the cells that the line between two cells' centres crosses.
/// Where the line meets a corner exactly, that is a diagonal step.
bool can_walk_line(const WalkGrid& grid, CellPos from, CellPos to) {
    nav::LatticePos at = nav::to_lattice(grid.projection(), from);
    const nav::LatticePos offset = nav::to_lattice(grid.projection(), to) - at;
    const int across = std::abs(offset.x);
    const int down = std::abs(offset.y);
    // Positive while the line meets a column's edge before a row's.
    int lead = across - down;
    while (from != to) {
        const bool sideways = lead >= 0;
        const bool onwards = lead <= 0;
        at = at +
             nav::LatticePos{sideways ? nav::sign(offset.x) : 0, onwards ? nav::sign(offset.y) : 0};
        lead += (onwards ? 2 * across : 0) - (sideways ? 2 * down : 0);
        const CellPos next = nav::to_cell(grid.projection(), at);
        if (!grid.can_step(from, next)) return false;
        from = next;
    }
    return true;
}

std::vector<CellPos> turning_cells(const Projection& projection, std::span<const CellPos> cells) {
    const auto step_to = [&](std::size_t i) {
        return nav::to_lattice(projection, cells[i]) - nav::to_lattice(projection, cells[i - 1]);
    };
    std::vector<CellPos> turns;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i == 0 || i + 1 == cells.size() || step_to(i) != step_to(i + 1))
            turns.push_back(cells[i]);
    }
    return turns;
}

}  // namespace

std::vector<CellPos> straighten(const WalkGrid& grid, std::span<const CellPos> cells) {
    std::vector<CellPos> turns = turning_cells(grid.projection(), cells);
    if (grid.movement().moves == Moves::four || nav::is_hexagonal(grid.projection())) return turns;
    std::vector<CellPos> waypoints;
    for (const CellPos turn : turns) {
        while (waypoints.size() >= 2 &&
               can_walk_line(grid, waypoints[waypoints.size() - 2], turn)) {
            waypoints.pop_back();
        }
        waypoints.push_back(turn);
    }
    return waypoints;
}

}  // namespace libmap
