#pragma once

#include "libmap/scene/scene.hpp"

// The bounds of an infinite map, which grow where rules lay tiles beyond them.

namespace libmap::automap {

/// The whole chunks of 16×16 tiles around `tiles`: what Tiled takes for the map.
TileRect whole_chunks(TileRect tiles);

/// The smallest rectangle around the tiles of all layers; empty if there are none.
TileRect bounds_of_tiles(const Scene& scene);

/// Cuts or extends the scene's tile layers. Throws an `Error` if a map cannot be so large.
void set_tile_bounds(Scene& scene, TileRect bounds);

/// Cuts or extends the cells to the scene's bounds. New ones are as the content describes them.
void fit_cells(Scene& scene);

}  // namespace libmap::automap
