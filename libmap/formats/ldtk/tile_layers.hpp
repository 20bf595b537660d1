#pragma once

#include "libmap/formats/ldtk/level.hpp"

// A layer of LDtk has its own grid, and tiles that stack and lie anywhere. A scene's layers have
// one grid, and one tile in each place.

namespace libmap::ldtk {

/// Makes the scene's layers for the IntGrid values and the tiles of a level.
class LayerMaker {
public:
    /// The scene has its size and its grid.
    explicit LayerMaker(const Scene& scene)
        : bounds_(scene.bounds), side_(scene.projection.tile.width) {}

    /// Each tile has the value that lies at its centre.
    Layer values(const LayerInstance& instance, const TilesetUse& use);

    /// A tile layer if that can hold the tiles. Otherwise a group that draws the same: tile layers,
    /// tile objects for what lies off the grid, and unseen layers that say which tiles those cover.
    Layer tiles(const LayerInstance& instance, const TilesetUse& use);

private:
    class Stack;

    Layer named_after(const LayerInstance& instance) const;
    /// Throws once the level has had too many.
    TileGrid new_grid(const Place& place);

    TileRect bounds_;
    int side_;
    std::int64_t tiles_made_ = 0;
};

/// The layer's cell that lies at the centre of a scene's tile with this side. It may be outside.
CellPos cell_under(const LayerInstance& instance, int side, TilePos tile);

/// The values that a scene has for the layer. Throws an `Error` if LDtk cannot hold them.
IntGrid values_in(const Scene& scene, const LayerInstance& instance);

/// Whether `LayerMaker::tiles` made this layer for that one.
bool shows_tiles_of(const Layer& layer, const LayerInstance& instance);

/// Numbers the layers, and those of the objects that stand for tiles.
void number_layers(Scene& scene);

}  // namespace libmap::ldtk
