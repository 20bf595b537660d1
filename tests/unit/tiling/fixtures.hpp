#pragma once

#include <optional>

#include "libmap/tiling/autotile.hpp"
#include "tests/support/support.hpp"

// Terrains are named by one letter here, so that a test can show its map.

namespace tiling_test {

using namespace libmap;
using SharedTileset = std::shared_ptr<const Tileset>;
using Rows = std::vector<std::string>;

inline constexpr int tile_side = 16;
inline constexpr Rgba outline{20, 20, 20, 255};

/// The flat colour of a terrain; clear for '.', which is no terrain.
Rgba colour_of(char terrain);

/// A corner set. Its first tiles are a plain one for each of `terrains`; then come the twelve
/// shapes without diagonals for each pair such as "sg", with an outline around the second.
Tileset corner_tileset(std::string_view terrains, const Rows& pairs, std::string name = "ground");

/// An edge set in which tile N has `figure` on the sides N: top 1, right 2, bottom 4, left 8.
/// With a `ground` of '.', the other sides have no terrain.
Tileset edge_tileset(std::string name, char ground, char figure);

/// An edge set of 'w' on 'n' that is marked as a wall style.
Tileset wall_tileset(std::string name);

/// The 47 shapes of 'y' on 'b', in rising order of their bits (top 1, top right 2, …).
Tileset blob_tileset();

Scene blank_scene(Size size, std::vector<Tileset> tilesets,
                  Projection projection = {.tile = {tile_side, tile_side}});

/// A map of plain tiles. '.' is empty, and '?' a tile of no terrain.
Scene painted(const Rows& rows, std::vector<Tileset> tilesets);

/// The first tile that has this terrain on all its sides.
Tile plain_tile(const Scene& scene, char terrain);

/// The names of a tile's terrains, clockwise from the top; nothing if it is in no set.
std::optional<std::array<std::string, 8>> terrains_of(const Scene& scene, Tile tile);

/// A tile's corners in reading order, as "ssgg"; "...." if it has no terrain.
std::string corners_at(const Scene& scene, TilePos tile);

/// The terrains at the vertices of the first layer, '!' where tiles disagree.
Rows vertex_rows(const Scene& scene);

/// The piece numbers of the first layer in hexadecimal, '.' where it is empty.
Rows piece_rows(const Scene& scene);

/// At how many corners and edges two tiles of the first layer disagree. Goes by where they lie on
/// the screen.
std::size_t seams_in(const Scene& scene);

/// The places at which the first layers differ.
std::vector<TilePos> differences(const Scene& a, const Scene& b);

inline TileGrid& tiles_of(Scene& scene) { return scene.layers.front().tiles; }
inline const TileGrid& tiles_of(const Scene& scene) { return scene.layers.front().tiles; }

/// Orthogonal, isometric, and staggered in all four ways.
std::vector<Projection> all_grids();

}  // namespace tiling_test

namespace doctest {

template <>
struct StringMaker<tiling_test::Rows> {
    static String convert(const tiling_test::Rows& rows) {
        return ('\n' + libmap::join(rows, "\n") + '\n').c_str();
    }
};

}  // namespace doctest
