#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "libmap/scene/scene.hpp"
#include "libmap/tiling/wang.hpp"

namespace libmap::tiling {

/// A tile of a neighbouring map, at its position in this one.
struct BorrowedTile {
    TilePos at;
    Tile tile;
    bool edited = false;  ///< It differs from that map's earlier copy.
};

/// What lies just beyond a map's edge in a world.
struct Surroundings {
    /// Those that only the neighbours have, with ids above any of the map's own.
    std::vector<TilesetUse> tilesets;
    std::map<const Layer*, std::vector<BorrowedTile>> tiles;  ///< By the layer that they continue.

    std::span<const BorrowedTile> beside(const Layer& layer) const;
    /// The scene's tilesets, and then the borrowed ones.
    std::vector<TilesetUse> all_tilesets(const Scene& scene) const;
};

/// A layer with its different tiles numbered, so that each is looked up only once.
struct Survey {
    static constexpr std::uint32_t beyond = 0;  ///< The number of a place that is on no map.

    TileRect area;                           ///< The layer's own tiles.
    TileRect known;                          ///< With the borrowed ones.
    Grid<std::uint32_t, TileSpace> numbers;  ///< Covers `known` and all its neighbours.
    std::vector<Tile> tiles;                 ///< By number.
    std::vector<std::size_t> counts;         ///< By number, within `area`.
};

Survey survey_layer(const TileGrid& tiles, std::span<const BorrowedTile> borrowed);

/// By number: whether a tile lies beside itself along both axes somewhere, as ground does and the
/// pieces of walls and things do not.
std::vector<bool> tiles_that_fill(const Survey& survey, const Lattice& lattice);

}  // namespace libmap::tiling
