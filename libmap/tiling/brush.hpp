#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// The tiles that a layer has, each once. A caller that keeps count saves a search of the layer.
using DistinctTiles = std::function<std::vector<Tile>(const Layer&)>;

// Editing by hand. The cost of a call follows the stroke, not the map. `layer` is a tile layer of
// `scene`; tiles outside its bounds are skipped. Names match in any letter case.

/// A stroke changes no tile farther than this from one of its own, along either axis. It is 2 for
/// the sake of staggered grids; on others only the eight neighbours change.
inline constexpr int brush_reach = 2;

/// The names of the terrains that can be painted, without those of wall styles.
std::vector<std::string> terrain_names(const Scene& scene);

/// The lowest layer that holds this terrain or one that it joins, the collision layer aside; null
/// if none does. Throws an `Error` if there is no such terrain.
Layer* layer_for_terrain(Scene& scene, std::string_view terrain,
                         const DistinctTiles& distinct = {});

/// Paints the tiles wholly in `terrain`, whatever its priority, and lays transitions around them.
/// Besides `layer`, only the tileset of composed tiles may change: it is replaced in
/// `scene.tilesets`, or appended. Throws an `Error`, before any change, if there is no such
/// terrain.
Findings paint_terrain(Scene& scene, Layer& layer, std::span<const TilePos> stroke,
                       std::string_view terrain, std::uint64_t seed = 0);

/// The names of the wall styles in the scene's tilesets, with the edge sets that count as walls
/// only in a layer for walls, if the scene has one.
std::vector<std::string> wall_style_names(const Scene& scene);

/// The lowest layer that holds a wall, else the lowest that is standing or named for walls, or
/// null.
Layer* layer_for_walls(Scene& scene, const DistinctTiles& distinct = {});

/// Builds walls of a style (the first, if `style` is empty), joins them with their neighbours and
/// blocks their cells. A scene without cells gets some. Throws an `Error`, before any change, if
/// there is no such style.
Findings place_walls(Scene& scene, Layer& layer, std::span<const TilePos> stroke,
                     std::string_view style);

/// Takes away the walls on these tiles, opens their cells and repairs their neighbours.
Findings remove_walls(Scene& scene, Layer& layer, std::span<const TilePos> stroke);

}  // namespace libmap
