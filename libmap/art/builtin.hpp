#pragma once

#include "libmap/scene/assets.hpp"

namespace libmap {

/// The art that the tools use when they are given none: isometric tiles of 80 × 40 pixels and 2 × 2
/// cells. It is drawn on the first call, with the same pixels on every machine.
///
/// - Terrains, lowest first: `sea`, `water`, `sand`, `grass`, `dirt`, `stone`.
/// - Wall styles: `castle_wall`, `fence`, `rock`.
/// - Buildings, sorted by name: `house_…`, `plant_…`, `prop_…`, `rock_…`, `tree_…`.
Assets builtin_assets();

/// The same wall styles for any grid, for art that has none. On other grids they are plainer.
std::vector<std::shared_ptr<const Tileset>> builtin_wall_styles(const Projection& grid);

}  // namespace libmap
