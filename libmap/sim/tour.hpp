#pragma once

#include <span>
#include <vector>

#include "libmap/nav/walk_grid.hpp"

namespace libmap::sim {

// Both give a cell for each step of a walk, and repeat a cell for a pause.

/// From each stop to the next by the shortest route. Throws an `Error` if there is none, or if the
/// walk is too long to watch.
std::vector<CellPos> walk_through(const WalkGrid& grid, std::span<const CellPos> stops);

/// A walk that shows a map off: behind a building, before it, in under its roof and out again.
/// Where no building allows that, a stroll in the largest area. Throws if no cell is open.
std::vector<CellPos> plan_tour(const Scene& scene, const WalkGrid& grid);

}  // namespace libmap::sim
