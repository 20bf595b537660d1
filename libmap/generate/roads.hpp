#pragma once

#include "libmap/generate/draft.hpp"

namespace libmap::generate {

/// Lays a road from the start to each goal that can be reached without crossing the sea. Roads
/// wind, share their way where they can, bridge water and open ramps in cliffs. They go round
/// buildings and other walls.
void lay_roads(Draft& draft, const Materials& materials, const std::vector<TilePos>& goals,
               std::uint64_t seed);

}  // namespace libmap::generate
