#pragma once

#include <vector>

#include "libmap/nav/walk_grid.hpp"

namespace libmap::sim {

/// The steps of a shortest route that enters no `taken` cell, without `from`. Empty if there is
/// none, or if it is not found within `effort` cells. The memory follows the search, not the map.
std::vector<CellPos> find_detour(const WalkGrid& grid, const BitGrid& taken, CellPos from,
                                 CellPos to, int effort);

}  // namespace libmap::sim
