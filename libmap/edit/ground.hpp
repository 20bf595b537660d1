#pragma once

#include <span>

#include "libmap/scene/cell_properties.hpp"
#include "libmap/scene/scene.hpp"

namespace libmap::editing {

/// The cells of `area` under a tile of a standing layer, such as a wall.
BitGrid under_standing_tiles(const Scene& scene, CellRect area);

/// The tiles around a stroke before it is painted. Art can say that it is not `walkable`, as water
/// does; with these, the cells can follow where the stroke changes that.
class GroundBefore {
public:
    GroundBefore(const Layer& layer, std::span<const TilePos> stroke);

    /// In each tile whose art now says something else about walking, blocks and opens the cells by
    /// it. Cells under a wall or a building stay blocked.
    void update_cells(Scene& scene, const Layer& layer, const PropertyNames& names) const;

private:
    TileGrid tiles_;
};

}  // namespace libmap::editing
