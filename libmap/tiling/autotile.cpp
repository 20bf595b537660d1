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
#include "libmap/tiling/seams.hpp"
#include "libmap/tiling/untiled.hpp"
#include "libmap/tiling/wall_sets.hpp"
#include "libmap/tiling/world.hpp"

namespace libmap {
namespace tiling {
namespace {

void check_terrain_names(const Scene& scene, const AutotileOptions& options, Findings& findings) {
    std::vector<std::string> sets;
    for (const Palette& palette : make_palettes(scene, {.by_tags_alone = true})) {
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

/// One pass over one layer.
struct LayerPass {
    Scene& scene;
    Layer& layer;
    const EditableTiles& editable;
    const Sight& sight;
    const AutotileOptions& options;
};

/// Returns whether tiles were left that disagree.
bool tile_painting(const LayerPass& pass, const Painting& painting, TilingResult& result) {
    const AutotileOptions& options = pass.options;
    Placer placer(pass.scene, pass.layer, painting.palette, options.seed,
                  options.missing != MissingTransition::error);
    TileFindings lost_patches(rules::patch_vanishes, pass.scene, pass.layer, 100);
    bool any_left = !pass.sight.is_alone();
    if (painting.palette.kind == TerrainKind::corner) {
        Vertices vertices = highest_corners(painting);
        CornerSeams seams(painting, pass.sight, pass.editable, options.every_seam);
        any_left = seams.decide(vertices);
        if (options.missing == MissingTransition::bridge) bridge_terrains(painting, vertices);
        const auto keeps = [&](TilePos tile, Rank terrain) {
            if (!painting[tile].is_terrain()) return false;
            const WangId id = corners_of(vertices, painting.lattice, tile);
            return std::find(id.begin(), id.end(), terrain) != id.end();
        };
        const auto may_change = [&](TilePos tile) { return seams.may_change(tile); };
        report_lost_patches(painting, lay_corners(painting, vertices, may_change, placer), keeps,
                            lost_patches);
    } else {
        const auto lost = lay_edges(painting, pass.scene.infinite, pass.sight, pass.editable,
                                    options.every_seam, placer);
        report_lost_patches(painting, lost, [](TilePos, Rank) { return false; }, lost_patches);
    }
    placer.finish(result);
    append(result.findings, lost_patches.take());
    return any_left;
}

bool has_tagged_tiles(const Survey& survey, std::span<const TilesetUse> tilesets) {
    return std::ranges::any_of(survey.tiles, [&](Tile tile) {
        const TileRef source = find_tile(tilesets, tile);
        return source && (is_in_a_set(source) || is_marked_lone(source));
    });
}

/// Returns whether tiles were left that disagree.
bool tile_layer(const LayerPass& pass, const Surroundings& surroundings, bool warn_of_untiled,
                TilingResult& result) {
    const AutotileOptions& options = pass.options;
    const Survey survey = survey_layer(pass.layer.tiles, surroundings.beside(pass.layer));
    std::vector<Palette> palettes;
    if (has_tagged_tiles(survey, surroundings.all_tilesets(pass.scene))) {
        palettes = make_palettes(pass.scene, {options.terrain_set, options.priority,
                                              surroundings.tilesets, &survey, options.every_seam});
    }
    const auto readings = read_survey(palettes, survey);
    if (warn_of_untiled) {
        append(result.findings, find_untiled_seams(pass.scene, pass.layer, survey, palettes,
                                                   readings, pass.sight, pass.editable));
    }
    bool any_left = false;
    for (std::size_t i = 0; i < palettes.size(); ++i) {
        if (std::ranges::none_of(readings[i], &TileTerrain::is_terrain)) continue;
        any_left |= tile_painting(
            pass, {palettes[i], survey, readings[i], Lattice(pass.scene.projection)}, result);
    }
    return any_left;
}

/// What one layer lays can uncover or lengthen a seam that was left, so the layers with such seams
/// are gone over again until nothing changes. A second run then finds nothing to do.
void tile_layers(Scene& scene, std::span<Layer* const> layers, const AutotileOptions& options,
                 const Surroundings& surroundings, TilingResult& result) {
    constexpr int most_rounds = 8;
    const auto editable = EditableTiles::of_layers(scene, layers, options.scope, surroundings);
    const bool judges_seams = !options.every_seam && options.scope.since == nullptr;
    std::vector<bool> unfinished(layers.size(), true);
    for (int round = 0; round < (judges_seams ? most_rounds : 1); ++round) {
        TilingResult done;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (!unfinished[i] || editable[i].is_layer_locked()) continue;
            const Sight sight(scene, *layers[i], surroundings);
            unfinished[i] = tile_layer({scene, *layers[i], editable[i], sight, options},
                                       surroundings, round == 0 && !options.every_seam, done);
        }
        result.changed_tiles += done.changed_tiles;
        result.composed_tiles += done.composed_tiles;
        if (round > 0) {
            std::erase_if(done.findings, [&](const Finding& finding) {
                return std::ranges::count(result.findings, finding) > 0;
            });
        }
        append(result.findings, std::move(done.findings));
        if (done.changed_tiles == 0) return;
    }
}

}  // namespace
}  // namespace tiling

TilingResult autotile(Scene& scene, const AutotileOptions& options,
                      const tiling::Surroundings& surroundings) {
    TilingResult result{.kept_to_scope = true};
    if (!options.terrain_set.empty() || !options.priority.empty()) {
        tiling::check_terrain_names(scene, options, result.findings);
    }
    if (options.redraw) {
        for (const tiling::Palette& palette : tiling::make_palettes(scene)) {
            result.composed_tiles += tiling::redraw_composed_tiles(scene, palette);
        }
    }
    const auto layers =
        tiling::chosen_layers(scene, options.layers, options.scope, result.findings);
    const ContentBefore before(scene, layers);
    tiling::tile_layers(scene, layers, options, surroundings, result);
    before.update(scene);
    return result;
}

TilingResult autotile(Scene& scene, const AutotileOptions& options) {
    return autotile(scene, options, {});
}

}  // namespace libmap
