#pragma once

#include <span>
#include <vector>

#include "libmap/tiling/survey.hpp"
#include "libmap/tiling/walls.hpp"

namespace libmap {

/// A map, and where a world puts its top left.
struct PlacedScene {
    const Scene* scene = nullptr;
    PixelPos position;
    const Scene* since = nullptr;  ///< See `TilingScope`.
};

/// For each map, a copy of what the others have near its edge. With these, the maps can be tiled
/// one by one, in any order, and match. Layers continue in the neighbour's layer of the same name,
/// or else of the same place in the stack. Maps whose grids do not line up are no neighbours.
std::vector<tiling::Surroundings> surroundings_of(std::span<const PlacedScene> maps);

// The scene's layers must not have been moved since its surroundings were taken.
TilingResult autotile(Scene& scene, const AutotileOptions& options,
                      const tiling::Surroundings& surroundings);
TilingResult join_walls(Scene& scene, const WallOptions& options,
                        const tiling::Surroundings& surroundings);

}  // namespace libmap
