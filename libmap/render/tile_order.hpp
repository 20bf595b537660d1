#pragma once

#include "libmap/scene/scene.hpp"

namespace libmap {

/// A run of tiles that are drawn one after the other along a straight line.
struct TileRun {
    TilePos first;
    TilePos step;
    int count = 0;
    PixelPos corner;       ///< Of the first tile's box.
    PixelPos corner_step;  ///< From one tile's box to the next.
};

/// The scene's tiles in drawing order: at least all those whose boxes have their top left corner in
/// `corners`.
std::vector<TileRun> tile_runs(const Scene& scene, PixelRect corners);

}  // namespace libmap
