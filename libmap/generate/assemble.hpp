#pragma once

#include "libmap/generate/draft.hpp"

namespace libmap::generate {

/// Turns a draft into a scene, by the steps below.
Scene assemble(const Draft& draft, const Materials& materials, const GenerateOptions& options);

/// Adds the layer of plain terrain tiles, and the cells that match it once it is auto-tiled.
void lay_ground(Scene& scene, const Draft& draft, const Materials& materials, std::uint64_t seed);

/// Adds the start, portals and spawns, all in one connected area. Throws an `Error` if a portal
/// finds no room.
void place_regions(Scene& scene, const Draft& draft, const GenerateOptions& options);

/// Whether `area` is open and under the sky, and blocking it would close no way: the open cells
/// around it form a single stretch.
bool is_out_of_the_way(const Cells& cells, CellRect area);

}  // namespace libmap::generate
