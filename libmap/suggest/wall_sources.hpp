#pragma once

#include <map>

#include "libmap/suggest/things.hpp"

// All that might say what blocks, and how much of each lies where players stand.

namespace libmap::suggest {

/// Tiles or objects that one selector can choose.
struct WallSource {
    enum class Kind : std::uint8_t {
        layer,            ///< All the tiles of the layer `name`.
        layer_tile,       ///< Those that are the tile `index` of the tileset `value`.
        tile_property,    ///< Tiles whose property `name` has `value`.
        tile_class,       ///< Tiles of the class `name`.
        shapes,           ///< The collision shapes of tiles on any layer.
        objects,          ///< Objects for which the selector's key `value` is `name`.
        object_property,  ///< Objects whose property `name` has `value`.
    };

    Kind kind = Kind::layer;
    std::string name;
    std::string value;
    int index = 0;

    friend auto operator<=>(const WallSource&, const WallSource&) = default;
};

struct WallTally {
    std::string spelling;  ///< The name, as a map has it.
    TileRef tile;          ///< Of a `layer_tile`.
    std::size_t maps = 0;
    std::size_t things = 0;       ///< Tiles or objects.
    std::size_t cells = 0;        ///< That they cover.
    std::size_t hits = 0;         ///< Probes that lie on them…
    double expected = 0;          ///< …and how many would by chance.
    std::size_t hidden = 0;       ///< Things on layers that are hidden or translucent.
    std::size_t markers = 0;      ///< Tiles on a layer that has few different ones; bare objects.
    std::size_t with_shapes = 0;  ///< Tiles that have collision shapes.
    std::size_t lines = 0;        ///< Objects that are lines between cells.
    std::size_t shown = 0;        ///< Things on layers that are drawn.
};

using WallTallies = std::map<WallSource, WallTally>;

/// `probes` are, for each map, cells on which players stand. One pass over the tiles.
WallTallies tally_walls(std::span<const Scene* const> scenes,
                        std::span<const std::vector<CellPos>> probes, int threads);

}  // namespace libmap::suggest
