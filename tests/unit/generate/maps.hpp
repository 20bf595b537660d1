#pragma once

#include "libmap/art/builtin.hpp"
#include "libmap/generate/generate.hpp"
#include "libmap/scene/pack_assets.hpp"
#include "tests/support/support.hpp"

namespace test {

/// Flat square tiles, with every shape for each of the `pairs` of terrains.
inline libmap::Assets flat_assets(const std::vector<std::string>& names,
                                  const std::vector<std::pair<int, int>>& pairs) {
    using namespace libmap;
    std::vector<Terrain> terrains;
    std::vector<GroundTileArt> tiles;
    const auto add_tile = [&](int lower, int upper, int corners) {
        const auto shade = static_cast<std::uint8_t>(40 * upper);
        tiles.push_back({Image({0, 0, 4, 4}, Rgba{shade, 0, 0, 255})});
        for (int i = 0; i < 4; ++i)
            tiles.back().corners[i] = (corners >> i & 1) != 0 ? upper : lower;
    };
    for (const std::string& name : names) {
        terrains.push_back({.name = name});
        add_tile(0, static_cast<int>(terrains.size()), 15);
    }
    for (const auto& [lower, upper] : pairs) {
        for (int corners = 1; corners < 15; ++corners) add_tile(lower, upper, corners);
    }
    const Projection grid{Orientation::orthogonal, {4, 4}};
    return {grid, pack_ground_tiles(grid, terrains, tiles), builtin_wall_styles(grid)};
}

/// The name of the terrain at a corner of a ground tile: 7 is the top left one, as in a Wang id.
inline std::string terrain_at(const libmap::Scene& scene, libmap::TilePos tile, int corner = 7) {
    const libmap::TileRef found = find_tile(scene.tilesets, scene.layers.at(0).tiles[tile]);
    if (!found) return "";
    const libmap::TerrainSet& set = found.tileset->terrain_sets.at(0);
    return set.terrains.at(set.tiles.at(found.index)[corner] - 1).name;
}

inline std::vector<libmap::Region> regions_of(const libmap::Scene& scene, libmap::RegionKind kind) {
    std::vector<libmap::Region> found = scene.regions;
    std::erase_if(found, [kind](const libmap::Region& region) { return region.kind != kind; });
    return found;
}

}  // namespace test
