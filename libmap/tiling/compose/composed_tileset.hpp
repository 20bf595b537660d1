#pragma once

#include <span>
#include <vector>

#include "libmap/tiling/palette.hpp"

namespace libmap::tiling {

/// Composes a tile for each id, and adds them to the palette's tileset of composed tiles, whose
/// present tiles keep their numbers. That tileset is replaced in the scene, or a new one is
/// appended if it has no room. A tile of the result is empty if it could not be composed.
std::vector<Tile> add_composed_tiles(Scene& scene, const Palette& palette,
                                     std::span<const WangId> ids);

/// Composes the palette's composed tiles again. Returns how many came out differently.
std::size_t redraw_composed_tiles(Scene& scene, const Palette& palette);

}  // namespace libmap::tiling
