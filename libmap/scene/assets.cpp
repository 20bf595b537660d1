#include "libmap/scene/assets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

/// For each tile id of a map that gets other art, the tile of the new tileset.
using TileSwaps = std::map<std::uint32_t, int>;

/// A tile's terrains by name, which is what tilesets have in common.
std::array<std::string, 8> named_terrains(const TerrainSet& set, const WangId& id) {
    std::array<std::string, 8> names;
    for (std::size_t i = set.kind == TerrainKind::corner ? 1 : 0; i < id.size();
         i += set.kind == TerrainKind::mixed ? 1 : 2) {
        if (id[i] > 0 && id[i] <= set.terrains.size()) {
            names[i] = to_lower(set.terrains[id[i] - 1].name);
        }
    }
    return names;
}

/// Pairs the tiles that show the same terrains, the nth variant with the nth.
TileSwaps matching_tiles(const TilesetUse& old, const TerrainSet& fresh) {
    std::map<std::array<std::string, 8>, std::vector<int>> variants;
    for (const auto& [index, id] : fresh.tiles)
        variants[named_terrains(fresh, id)].push_back(index);
    TileSwaps swaps;
    for (const TerrainSet& set : old.tileset->terrain_sets) {
        std::map<WangId, std::size_t> seen;
        for (const auto& [index, id] : set.tiles) {
            const auto found = variants.find(named_terrains(set, id));
            if (found == variants.end()) continue;
            swaps.emplace(old.tile(index).id(), found->second[seen[id]++ % found->second.size()]);
        }
    }
    return swaps;
}

/// A map that was saved with this very art refers to a copy of it, which should stay.
bool same_pixels(const Picture& old, const Picture& fresh) {
    if (!old || !fresh) return !old && !fresh;
    try {
        return old.pixels() == fresh.pixels();
    } catch (const Error&) {
        return false;  // Art that cannot be read is what most needs replacing.
    }
}

void require_same_grid(const Scene& scene, const Projection& drawn_for) {
    const Projection& grid = scene.projection;
    const auto rectangles = [](const Projection& p) { return has_square_tiles(p.orientation); };
    if (grid.tile == drawn_for.tile && rectangles(grid) == rectangles(drawn_for)) return;
    const auto describe_grid = [&](const Projection& p) {
        return fmt::format("{}x{} {}", p.tile.width, p.tile.height,
                           rectangles(p) ? "rectangles" : "diamonds");
    };
    throw Error({utf8(scene.file)}, fmt::format("the map's tiles are {}, but the assets' are {}",
                                                describe_grid(grid), describe_grid(drawn_for)));
}

/// Moves the layers' tiles over to `fresh`. Returns whether any tile of `old` is still in use.
bool swap_tiles(Scene& scene, const TilesetUse& old, const TileSwaps& swaps,
                const TilesetUse& fresh) {
    bool in_use = false;
    const auto swap = [&](Tile& tile) {
        if (tile.id() < old.first_id || tile.id() >= old.tile(old.tileset->tile_count).id()) return;
        if (const auto found = swaps.find(tile.id()); found != swaps.end()) {
            tile.bits = fresh.tile(found->second).bits | tile.flips();
        } else {
            in_use = true;
        }
    };
    for (Layer* layer : all_layers(scene.layers)) {
        TileGrid& tiles = layer->tiles;
        for (int y = tiles.bounds().y; y < tiles.bounds().bottom(); ++y) {
            if (!tiles.is_untouched(y)) std::ranges::for_each(tiles.row(y), swap);
        }
        for (Object& object : layer->objects) swap(object.tile);
    }
    return in_use;
}

/// Returns whether the scene has any tile that `tileset` has too.
bool use_tileset(Scene& scene, const std::shared_ptr<const Tileset>& tileset,
                 const Projection& drawn_for) {
    const TerrainSet& set = tileset->terrain_sets.front();
    const bool is_wall = has_flag(set.properties, wall_property);
    std::optional<TilesetUse> fresh;
    bool matched = false;
    for (const TilesetUse& old : std::vector(scene.tilesets)) {
        if (is_wall && !equal_ignoring_case(old.tileset->name, tileset->name)) continue;
        const TileSwaps swaps = matching_tiles(old, set);
        matched |= !swaps.empty();
        if (swaps.empty() || same_pixels(old.tileset->sheet, tileset->sheet)) continue;
        require_same_grid(scene, drawn_for);
        if (!fresh) fresh = add_tileset(scene, tileset);
        if (!swap_tiles(scene, old, swaps, *fresh)) std::erase(scene.tilesets, old);
    }
    return matched;
}

bool same_building(const BuildingArt& old, const BuildingArt& fresh) {
    BuildingArt repainted = old;
    repainted.body = fresh.body;
    repainted.roof = fresh.roof;
    return repainted == fresh && same_pixels(old.body, fresh.body) &&
           same_pixels(old.roof, fresh.roof);
}

/// Returns whether the scene has any building that `assets` have too.
bool use_buildings(Scene& scene, const Assets& assets) {
    using Art = std::shared_ptr<const BuildingArt>;
    bool matched = false;
    const auto replacement = [&](const Art& old) {
        for (const Art& fresh : assets.buildings) {
            if (!equal_ignoring_case(fresh->name, old->name)) continue;
            matched = true;
            return same_building(*old, *fresh) ? old : fresh;
        }
        return old;
    };
    std::map<Art, Art> replacements;
    for (Building& building : scene.buildings) {
        Art& art = replacements[building.art];
        if (!art) art = replacement(building.art);
        building.art = art;
    }
    return matched;
}

}  // namespace

bool use_assets(Scene& scene, const Assets& assets) {
    bool matched = assets.terrain && use_tileset(scene, assets.terrain, assets.projection);
    for (const auto& style : assets.walls) matched |= use_tileset(scene, style, assets.projection);
    matched |= use_buildings(scene, assets);
    return matched;
}

}  // namespace libmap
