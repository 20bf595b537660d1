#pragma once

#include <string_view>
#include <vector>

#include "libmap/scene/tileset.hpp"

namespace libmap::tiling {

// Walls, roads and rivers are all edge sets. Unless a set is marked, only names tell them apart.

/// Whether a name holds a word such as wall or fence, as "StoneWalls" does and "no wall" does not.
bool names_a_wall(std::string_view name);
/// Whether it holds a word such as road or river.
bool names_a_way(std::string_view name);
/// Whether it holds a word such as floor or ground.
bool names_a_floor(std::string_view name);
/// Whether it holds a word such as no, none or empty.
bool names_nothing(std::string_view name);

/// Whether only edges tell a set's tiles apart: an edge set, or a mixed one with all corners alike.
bool joins_by_edges(const TerrainSet& set);
/// The share of a tile's picture that is not clear. Art that cannot be read counts as opaque, since
/// joining tiles does not need it.
double covered_share(TileRef tile);
/// The number of the terrain whose edges are drawn clearer than any other's, as the air beside a
/// wall is. 0 if the art does not tell.
int clearest_terrain(const Tileset& tileset, const TerrainSet& set);

/// Whether the names of an edge set and its terrains speak of a way, and not of a wall.
bool is_named_as_way(const TerrainSet& set);
/// Whether the names of an edge set, its terrains or its tileset speak of a wall.
bool is_named_as_wall(const Tileset& tileset, const TerrainSet& set);

/// Whether any terrain set of its tileset lists the tile.
bool is_in_a_set(TileRef tile);
bool is_marked_lone(TileRef tile);
/// Whether a tile is marked as the lone piece and is in no set: Tiled drops an id of no terrain.
bool is_stray_lone_piece(TileRef tile);
/// The indices of a set's tiles, and of the stray lone pieces of its tileset.
std::vector<int> tiles_of_set(const Tileset& tileset, const TerrainSet& set);

}  // namespace libmap::tiling
