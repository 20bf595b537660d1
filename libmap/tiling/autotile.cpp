#include "libmap/tiling/autotile.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/meaning/follow.hpp"
#include "libmap/tiling/bridge.hpp"
#include "libmap/tiling/brush.hpp"
#include "libmap/tiling/compose/composed_tileset.hpp"
#include "libmap/tiling/edges.hpp"
#include "libmap/tiling/patches.hpp"
#include "libmap/tiling/rules.hpp"
#include "libmap/tiling/world.hpp"

namespace libmap {
namespace tiling {
namespace {

void check_terrain_names(const Scene& scene, const AutotileOptions& options, Findings& findings) {
    std::vector<std::string> sets;
    for (const Palette& palette : make_palettes(scene)) {
        for (const PaletteSet& part : palette.sets) {
            if (!part.composed && !is_among(part.set->name, sets)) sets.push_back(part.set->name);
        }
    }
    if (!options.terrain_set.empty())
        check_names({&options.terrain_set, 1}, sets, "terrain set", findings);
    check_names(options.priority, terrain_names(scene), "terrain", findings);
}

/// Warns of each patch among the `lost` tiles that is not just the rim of something that stays.
void report_lost_patches(const Painting& painting, std::span<const TilePos> lost,
                         const std::function<bool(TilePos, Rank)>& keeps, TileFindings& findings) {
    const auto terrain_at = [&](TilePos tile) { return painting[tile].highest[0]; };
    const auto alike = [&](TilePos a, TilePos b) { return terrain_at(a) == terrain_at(b); };
    for_each_patch(lost, painting.lattice, alike, [&](std::span<const TilePos> patch) {
        const Rank terrain = terrain_at(patch.front());
        for (const TilePos tile : patch) {
            for (int side = 0; side < 8; ++side) {
                if (keeps(painting.lattice.neighbour(tile, side), terrain)) return true;
            }
        }
        Finding* finding = findings.add(patch.front(), [&] {
            return fmt::format("a patch of {} of {} at {} is too thin, and vanishes",
                               counted(patch.size(), "tile"),
                               painting.palette.terrains[terrain].name,
                               findings.where(patch.front()));
        });
        if (finding == nullptr) return false;
        finding->help =
            painting.palette.kind == TerrainKind::corner
                ? "paint it at least three tiles wide, or raise its terrain with --priority"
                : "paint it larger, or mark a tile as the lone piece";
        for (const TilePos tile : patch.subspan(1))
            finding->marks.push_back(findings.cell_of(tile));
        return true;
    });
}

void tile_painting(Scene& scene, Layer& layer, const Painting& painting,
                   const AutotileOptions& options, TilingResult& result) {
    Placer placer(scene, layer, painting.palette, options.seed,
                  options.missing != MissingTransition::error);
    TileFindings lost_patches(rules::patch_vanishes, scene, layer, 100);
    if (painting.palette.kind == TerrainKind::corner) {
        Vertices vertices = highest_corners(painting);
        if (options.missing == MissingTransition::bridge) bridge_terrains(painting, vertices);
        const auto keeps = [&](TilePos tile, Rank terrain) {
            if (!painting[tile].is_terrain()) return false;
            const WangId id = corners_of(vertices, painting.lattice, tile);
            return std::find(id.begin(), id.end(), terrain) != id.end();
        };
        report_lost_patches(painting, lay_corners(painting, vertices, placer), keeps, lost_patches);
    } else {
        const auto lost =
            lay_edges(painting, scene.infinite, LockedTiles(scene, scene.bounds), placer);
        report_lost_patches(painting, lost, [](TilePos, Rank) { return false; }, lost_patches);
    }
    placer.finish(result);
    append(result.findings, lost_patches.take());
}

void tile_layer(Scene& scene, Layer& layer, const AutotileOptions& options,
                const Surroundings& surroundings, TilingResult& result) {
    const Survey survey = survey_layer(layer.tiles, surroundings.beside(layer));
    const auto palettes = make_palettes(
        scene, {options.terrain_set, options.priority, surroundings.tilesets, &survey});
    const auto readings = read_survey(palettes, survey);
    for (std::size_t i = 0; i < palettes.size(); ++i) {
        if (std::none_of(readings[i].begin(), readings[i].end(), std::mem_fn(&Reading::is_terrain)))
            continue;
        tile_painting(scene, layer, {palettes[i], survey, readings[i], Lattice(scene.projection)},
                      options, result);
    }
}

}  // namespace
}  // namespace tiling

TilingResult autotile(Scene& scene, const AutotileOptions& options,
                      const tiling::Surroundings& surroundings) {
    TilingResult result;
    if (!options.terrain_set.empty() || !options.priority.empty()) {
        tiling::check_terrain_names(scene, options, result.findings);
    }
    if (options.redraw) {
        for (const tiling::Palette& palette : tiling::make_palettes(scene)) {
            result.composed_tiles += tiling::redraw_composed_tiles(scene, palette);
        }
    }
    const auto layers = tiling::chosen_layers(scene, options.layers, result.findings);
    const ContentBefore before(scene, layers);
    for (Layer* layer : layers) tiling::tile_layer(scene, *layer, options, surroundings, result);
    before.update(scene);
    return result;
}

TilingResult autotile(Scene& scene, const AutotileOptions& options) {
    return autotile(scene, options, {});
}

}  // namespace libmap
