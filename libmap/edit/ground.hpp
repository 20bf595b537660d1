#pragma once

#include <span>

#include "libmap/scene/scene.hpp"

namespace libmap::editing {

/// The tiles around a stroke before it is painted. Art can say that it is not `walkable`, as water
/// does; with these, the cells can follow where the stroke changes that.
class GroundBefore {
public:
    GroundBefore(const Layer& layer, std::span<const TilePos> stroke);

    /// In each tile whose art now says something else about walking, blocks and opens the cells by
    /// it. Cells under a wall or a building stay blocked.
    void update_cells(Scene& scene, const Layer& layer) const;

private:
    TileGrid tiles_;
};

}  // namespace libmap::editing
