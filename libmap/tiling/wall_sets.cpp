#include "libmap/tiling/wall_sets.hpp"

#include <algorithm>
#include <set>

#include "libmap/core/words.hpp"
#include "libmap/tiling/wang.hpp"

namespace libmap::tiling {
namespace {

bool set_speaks_of(const TerrainSet& set, bool (*names)(std::string_view)) {
    return names(set.name) ||
           std::any_of(set.terrains.begin(), set.terrains.end(),
                       [&](const Terrain& terrain) { return names(terrain.name); });
}

}  // namespace

bool names_a_wall(std::string_view name) {
    constexpr std::string_view chinese_wall = "\xE5\xA2\x99";
    return name.find(chinese_wall) != std::string_view::npos ||
           (!names_nothing(name) &&
            has_word(name, "wall fence hedge palisade rampart railing barrier"));
}

bool names_a_way(std::string_view name) {
    return has_word(name,
                    "road railroad path footpath street trail track rail way walkway pathway "
                    "railway roadway highway waterway river stream canal");
}

bool names_a_floor(std::string_view name) { return has_word(name, "floor ground background"); }

bool names_nothing(std::string_view name) {
    return has_word(name, "no not non none nothing empty nowall");
}

bool joins_by_edges(const TerrainSet& set) {
    if (set.kind != TerrainKind::mixed) return set.kind == TerrainKind::edge;
    std::set<int> corners;
    for (const auto& [index, id] : set.tiles) {
        for (const int corner : corner_sides) corners.insert(id[corner]);
    }
    return corners.size() == 1;
}

double covered_share(TileRef tile) {
    const TileArt art = art_of(tile);
    if (!art.picture || art.part.area() == 0) return 1;
    try {
        const Image& pixels = art.picture.pixels();
        double covered = 0;
        for (const PixelPos pixel : art.part) covered += pixels.value_or(pixel).a >= 128 ? 1 : 0;
        return covered / static_cast<double>(art.part.area());
    } catch (const Error&) {
        return 1;
    }
}

int clearest_terrain(const Tileset& tileset, const TerrainSet& set) {
    struct Edges {
        double covered = 0;
        int count = 0;
    };
    std::map<int, Edges> by_terrain;
    for (const auto& [index, id] : set.tiles) {
        if (index < 0 || index >= tileset.tile_count) continue;
        const double share = covered_share({&tileset, index});
        for (const int edge : edge_sides) {
            by_terrain[id[edge]].covered += share;
            ++by_terrain[id[edge]].count;
        }
    }
    std::vector<std::pair<double, int>> means;
    means.reserve(by_terrain.size());
    for (const auto& [number, edges] : by_terrain)
        means.emplace_back(edges.covered / edges.count, number);
    std::sort(means.begin(), means.end());
    constexpr double least_ratio = 1.03;
    return means.size() > 1 && means[1].first > means[0].first * least_ratio ? means[0].second : 0;
}

bool is_named_as_way(const TerrainSet& set) {
    return set_speaks_of(set, names_a_way) && !set_speaks_of(set, names_a_wall);
}

bool is_named_as_wall(const Tileset& tileset, const TerrainSet& set) {
    return joins_by_edges(set) && !is_named_as_way(set) &&
           (set_speaks_of(set, names_a_wall) || names_a_wall(tileset.name));
}

bool is_marked_lone(TileRef tile) {
    const TileInfo* info = tile.info();
    return info != nullptr && has_flag(info->properties, lone_property);
}

std::vector<int> tiles_of_set(const Tileset& tileset, const TerrainSet& set) {
    std::vector<int> indices;
    indices.reserve(set.tiles.size());
    for (const auto& [index, id] : set.tiles) indices.push_back(index);
    for (const auto& [index, info] : tileset.tiles) {
        if (is_stray_lone_piece({&tileset, index})) indices.push_back(index);
    }
    return indices;
}

bool is_in_a_set(TileRef tile) {
    const auto& sets = tile.tileset->terrain_sets;
    return std::any_of(sets.begin(), sets.end(),
                       [&](const TerrainSet& set) { return set.tiles.contains(tile.index); });
}

bool is_stray_lone_piece(TileRef tile) { return is_marked_lone(tile) && !is_in_a_set(tile); }

}  // namespace libmap::tiling
