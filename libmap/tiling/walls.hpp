#pragma once

#include <string>
#include <vector>

#include "libmap/tiling/autotile.hpp"

namespace libmap {

struct WallOptions {
    std::vector<std::string> layers;  ///< Layers or groups. If empty, all but the collision layer.
    /// Edge sets, or their tilesets, that are walls. If empty, that is told from their names.
    std::vector<std::string> wall_sets;
    bool block = true;         ///< Block the cells under walls.
    bool report_open = false;  ///< Report walls on open cells, even though they are then blocked.
    /// Go by the pieces of each layer alone, and cap even the ends that seem to be meant.
    bool every_seam = false;
    TilingScope scope;
};

/// Gives each wall the piece that fits its neighbours, except on locked tiles and layers, and
/// blocks its cells. Never opens a cell. Linear in the number of tiles.
TilingResult join_walls(Scene& scene, const WallOptions& options = {});

}  // namespace libmap
