#pragma once

#include "libmap/meaning/subject.hpp"
#include "libmap/meaning/tile_table.hpp"

namespace libmap {

/// What a tile or an object does to the cells that it lies on.
struct TileEffect {
    bool clears = false;  ///< It opens what came before it, as a bridge does.
    bool blocks_walking = false;
    bool blocks_flying = false;
    bool has_shapes = false;    ///< Its shapes block, and not all of it.
    bool flyable = false;       ///< Those let fliers pass.
    bool is_edge = false;       ///< Its outline stands between cells.
    std::uint8_t no_entry = 0;  ///< Sides through which its cells are not entered…
    std::uint8_t no_exit = 0;   ///< …and not left.
    std::optional<std::int8_t> height;

    bool any() const {
        return clears || blocks_walking || blocks_flying || has_shapes || is_edge || no_exit != 0 ||
               height;
    }
};

/// Whether the tile's picture is wholly transparent. Throws an `Error` if it cannot be read.
bool is_invisible(TileRef tile);

/// Whether any tile of the scene's tilesets has a collision shape or a built-in property.
bool tiles_describe_cells(const Scene& scene);

/// Whether the entry looks at the tiles, or the objects, of this layer.
bool reads_tiles(const CellEntry& entry, const Scene& scene, const LayerView& view);
bool reads_objects(const CellEntry& entry, const Scene& scene, const LayerView& view);

/// What the entry makes of a tile or an object on a layer that it reads. Heights that are no
/// numbers go to `flaws`.
TileEffect effect_of(const CellEntry& entry, const Subject& subject, Findings& flaws);

/// What a tile does on a collision layer.
TileEffect collision_effect(const Scene& scene, TileRef tile, Findings& flaws);

}  // namespace libmap
