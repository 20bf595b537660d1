#pragma once

#include "libmap/formats/io.hpp"
#include "libmap/formats/tiled/read/tile_table.hpp"

namespace libmap::tiled {

/// What a tile does to the cells that it lies on.
struct TileEffect {
    bool clears = false;  ///< It opens what lower layers block, as a bridge does.
    bool blocks_walking = false;
    bool blocks_flying = false;
    bool has_shapes = false;
    bool flyable = false;  ///< Its collision shapes let fliers pass.
    std::optional<std::int8_t> height;

    bool any() const { return clears || blocks_walking || blocks_flying || has_shapes || height; }
};

/// Whether any tile of the map's tilesets has a collision shape or a property about cells.
bool tiles_describe_cells(const Scene& map, const LoadOptions& options);

/// The effects of tiles on an ordinary layer. Heights that are no numbers go to `flaws`.
TileTable<TileEffect> ordinary_effects(const Scene& map, const LoadOptions& options,
                                       Findings& flaws);

/// The effects of tiles on a collision layer.
TileTable<TileEffect> collision_effects(const Scene& map, const LoadOptions& options,
                                        Findings& flaws);

/// Whether the properties say that fliers may pass.
bool is_flyable(const Properties& properties, const LoadOptions& options);

/// The collision shapes of a tile that lies at `at` on a layer.
std::vector<Shape> collision_shapes(const Scene& map, Tile tile, TilePos at);

/// The collision shapes of the tile that an object shows.
std::vector<Shape> collision_shapes(const Scene& map, const Object& object,
                                    PlanePoint layer_offset);

}  // namespace libmap::tiled
