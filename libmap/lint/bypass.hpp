#pragma once

#include "libmap/nav/walk_grid.hpp"
#include "libmap/scene/region_index.hpp"

namespace libmap::lint {

/// Whether a look at a portal's surroundings shows that it is in nobody's way: all that lies beside
/// it is joined without it, or is a dead end with no landing and no other portal. False means only
/// that this could not be shown. `all_portals` and `landings` have a bit for each such cell.
bool can_be_bypassed(const WalkGrid& grid, const RegionCells& portal, const BitGrid& all_portals,
                     const BitGrid& landings);

}  // namespace libmap::lint
