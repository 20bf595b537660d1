#pragma once

#include <span>
#include <vector>

#include "libmap/scene/scene.hpp"

// Which tiles differ between two states of a map.

namespace libmap::tiling {

struct LayerChanges {
    const Layer* layer = nullptr;    ///< In the later state.
    const Layer* earlier = nullptr;  ///< Null if the layer was added.
    std::vector<TilePos> tiles;      ///< In reading order.

    Tile earlier_tile(TilePos at) const {
        return earlier != nullptr ? earlier->tiles.value_or(at) : Tile{};
    }
};

/// Gives a tile of one state of a map the id that it has in another.
class TileTranslation {
public:
    TileTranslation(const Scene& from, const Scene& to);

    /// An id that no map has if the other state lacks the tileset.
    Tile operator()(Tile tile) const;

private:
    std::span<const TilesetUse> from_;
    std::vector<const TilesetUse*> to_;
};

/// One entry for each tile layer of `after` that differs, lowest first. Layers are paired by name,
/// or else by id. Tiles are compared by tileset, number and flips, so ids may have shifted.
std::vector<LayerChanges> changed_tiles(const Scene& before, const Scene& after);

/// Changed tiles that touch each other.
struct ChangedPatch {
    TileRect box;
    std::size_t tiles = 0;
};

/// In the order of their first tiles.
std::vector<ChangedPatch> spots_of(std::span<const TilePos> tiles, const Projection& projection);

}  // namespace libmap::tiling
