#include "libmap/tiling/walls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/meaning/follow.hpp"
#include "libmap/tiling/drawn_walls.hpp"
#include "libmap/tiling/patches.hpp"
#include "libmap/tiling/rules.hpp"
#include "libmap/tiling/wall_joiner.hpp"
#include "libmap/tiling/wall_sets.hpp"
#include "libmap/tiling/world.hpp"

namespace libmap {
namespace tiling {
namespace {

/// The walls of one layer.
struct WallLayer {
    Layer* layer;
    bool has_walls = false;
    std::vector<TilePos> walls;  ///< Those within the scope.
    /// Where two walls touch only at a corner: the upper one, and the side on which the other lies.
    std::vector<std::pair<TilePos, int>> corner_contacts;
};

/// Whether tiles cover an area, as a floor does, and not just lines: all places, or some 3 by 3.
bool covers_an_area(const TileGrid& tiles) {
    const auto filled = [&](TileRect area) {
        for (const TilePos tile : area) {
            if (tiles.value_or(tile).empty()) return false;
        }
        return true;
    };
    for (const TilePos tile : tiles.bounds()) {
        if (filled({tile.x, tile.y, 3, 3})) return true;
    }
    return filled(tiles.bounds());
}

/// Warns of a layer that is meant for walls and has none, unless it is empty but for doors.
void report_unknown_tiles(const Scene& scene, const Layer& layer, const WallStyles& styles,
                          Findings& findings) {
    const Survey survey = survey_layer(layer.tiles, {});
    std::size_t commonest = Survey::beyond;
    for (std::size_t number = 0; number < survey.tiles.size(); ++number) {
        const Tile tile = survey.tiles[number];
        if (survey.counts[number] > survey.counts[commonest] && find_tile(scene.tilesets, tile) &&
            !styles.read(tile).door)
            commonest = number;
    }
    if (commonest == Survey::beyond) return;
    const TileRef tile = find_tile(scene.tilesets, survey.tiles[commonest]);
    findings.push_back(make_finding(
        rules::unknown_wall_tiles, layer.place,
        fmt::format("no tile in layer \"{}\" is a wall piece; the commonest is tile {} of \"{}\"",
                    layer.name, tile.index, tile.tileset->name)));
    findings.back().help = fmt::format(
        "{}give the piece that stands alone the bool property {}",
        styles.all().empty() ? "put the pieces into an edge set, and " : "", lone_property);
}

WallLayer join_layer(const Scene& scene, Layer& layer, const WallStyles& styles,
                     const EditableTiles& editable, const Surroundings& surroundings,
                     bool every_seam, TilingResult& result) {
    WallLayer found{&layer};
    const Survey survey = survey_layer(layer.tiles, surroundings.beside(layer));
    std::vector<WallReading> readings;
    readings.reserve(survey.tiles.size());
    for (const Tile tile : survey.tiles) readings.push_back(styles.read(tile));
    if (std::none_of(readings.begin(), readings.end(), std::mem_fn(&WallReading::is_wall)))
        return found;

    const auto reading_at = [&](TilePos tile) { return readings[survey.numbers[tile]]; };
    const Lattice lattice(scene.projection);
    const DrawnWalls drawn(scene, layer, survey, readings, surroundings, editable);
    TileFindings missing(rules::missing_wall_piece, scene, layer);
    for (const TilePos tile : survey.area) {
        const WallReading present = reading_at(tile);
        found.has_walls |= present.is_wall();
        if (!present.is_wall() || !editable.is_in_area(tile) || !drawn.is_near_edit(tile)) continue;
        found.walls.push_back(tile);
        const int piece = drawn.piece_for(tile, every_seam);
        if (piece != present.piece && !editable.is_locked(tile) &&
            lay_piece(layer, tile, styles.all()[present.style], piece, missing)) {
            ++result.changed_tiles;
        }
        for (const int corner : {bottom_right, bottom_left}) {
            const int between =
                piece_bit(side_after(corner, -1)) | piece_bit(side_after(corner, 1));
            if ((piece & between) == 0 && reading_at(lattice.neighbour(tile, corner)).is_wall()) {
                found.corner_contacts.emplace_back(tile, corner);
            }
        }
    }
    append(result.findings, missing.take());
    return found;
}

void report_open_walls(const Scene& scene, const WallLayer& found, Findings& findings) {
    std::vector<TilePos> open = found.walls;
    std::erase_if(open, [&](TilePos tile) {
        for (const CellPos cell : cells_of(scene.projection, tile)) {
            if (scene.cells.empty() || scene.cells.walkable(cell)) return false;
        }
        return true;
    });
    TileFindings report(rules::wall_not_blocking, scene, *found.layer);
    for_each_patch(
        open, Lattice(scene.projection), [](TilePos, TilePos) { return true; },
        [&](std::span<const TilePos> wall) {
            Finding* finding = report.add(wall.front(), [&] {
                return fmt::format("a wall of {} at {} can be walked through",
                                   counted(wall.size(), "tile"), report.where(wall.front()));
            });
            if (finding == nullptr) return false;
            finding->help = "wallfix blocks it when run without --check and --no-collision";
            for (const TilePos tile : wall.subspan(1))
                finding->marks.push_back(report.cell_of(tile));
            return true;
        });
    append(findings, report.take());
}

/// Whether a walker can stand in that corner of a tile.
bool corner_is_open(const Scene& scene, TilePos tile, int corner) {
    if (scene.cells.empty()) return scene.bounds.contains(tile);
    const CellRect cells = cells_of(scene.projection, tile);
    return scene.cells.walkable(
        {corner < bottom ? cells.right() - 1 : cells.x,
         corner == top_left || corner == top_right ? cells.y : cells.bottom() - 1});
}

void report_gaps(const Scene& scene, const WallLayer& found, Findings& findings) {
    const Lattice lattice(scene.projection);
    TileFindings report(rules::wall_gap, scene, *found.layer);
    for (const auto& contact : found.corner_contacts) {
        const TilePos wall = contact.first;
        const int corner = contact.second;
        const TilePos before = lattice.neighbour(wall, side_after(corner, -1));
        const TilePos after = lattice.neighbour(wall, side_after(corner, 1));
        if (!corner_is_open(scene, before, side_after(corner, 2)) ||
            !corner_is_open(scene, after, side_after(corner, -2))) {
            continue;
        }
        const CellPos other = report.cell_of(lattice.neighbour(wall, corner));
        Finding* finding = report.add(wall, [&] {
            return fmt::format("the walls at {} and {} touch only at a corner", to_string(other),
                               report.where(wall));
        });
        if (finding == nullptr) continue;
        finding->help = fmt::format("add a wall at {} or {}", to_string(report.cell_of(before)),
                                    to_string(report.cell_of(after)));
        finding->marks = {other};
    }
    append(findings, report.take());
}

/// Checks `--wall-set`, or else points out the edge sets that may be walls for all we know.
void explain_wall_sets(const Scene& scene, const WallOptions& options, bool found_walls,
                       Findings& findings) {
    std::vector<std::string> names;
    std::vector<std::string> unsure;
    for (const TilesetUse& use : scene.tilesets) {
        for (const TerrainSet& set : use.tileset->terrain_sets) {
            if (!joins_by_edges(set)) continue;
            for (const std::string& name : {set.name, use.tileset->name}) {
                if (!is_among(name, names)) names.push_back(name);
            }
            if (find_property(set.properties, wall_property) == nullptr && !is_named_as_way(set) &&
                !is_named_as_wall(*use.tileset, set)) {
                unsure.push_back(set.name.empty() ? use.tileset->name : set.name);
            }
        }
    }
    check_names(options.wall_sets, names, "edge set", findings);
    if (found_walls || !options.wall_sets.empty() || unsure.empty()) return;
    findings.push_back(
        make_finding(rules::no_wall_set, Place{},
                     "no walls were found; the map has the edge sets " + join(unsure, ", ")));
    findings.back().help =
        fmt::format("if that is a wall, say so with --wall-set \"{}\"", unsure.front());
}

}  // namespace
}  // namespace tiling

TilingResult join_walls(Scene& scene, const WallOptions& options,
                        const tiling::Surroundings& surroundings) {
    using namespace tiling;
    TilingResult result{.kept_to_scope = true};
    std::vector<WallLayer> layers;
    const auto chosen = chosen_layers(scene, options.layers, options.scope, result.findings);
    const auto editable = EditableTiles::of_layers(scene, chosen, options.scope, surroundings);
    const ContentBefore before(scene, chosen);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        Layer* layer = chosen[i];
        WallChoice choice = wall_choice_for(scene, *layer);
        choice.sets = options.wall_sets;
        choice.wall_layer |= !options.layers.empty();
        const bool lines_on_nothing = choice.may_be_ground && !covers_an_area(layer->tiles);
        if (lines_on_nothing) choice.may_be_ground = false;
        const WallStyles styles(surroundings.all_tilesets(scene), scene.projection.orientation,
                                choice);
        WallLayer found{layer};
        if (!styles.all().empty())
            found = join_layer(scene, *layer, styles, editable[i], surroundings, options.every_seam,
                               result);
        if (found.has_walls) {
            layers.push_back(std::move(found));
        } else if (names_a_wall(layer->name) || is_among(layer->name, options.layers) ||
                   (lines_on_nothing && !styles.all().empty())) {
            report_unknown_tiles(scene, *layer, styles, result.findings);
        }
    }
    before.update(scene);
    // A map that says nothing about walking has no walls that fail to block, unless it should.
    const bool report_open = options.block ? options.report_open : !scene.cells.empty();
    for (const WallLayer& found : layers) {
        if (report_open) report_open_walls(scene, found, result.findings);
        if (!options.block) continue;
        for (const TilePos wall : found.walls) result.blocked_cells += block_tile(scene, wall);
    }
    for (const WallLayer& found : layers) report_gaps(scene, found, result.findings);
    explain_wall_sets(scene, options, !layers.empty(), result.findings);
    return result;
}

TilingResult join_walls(Scene& scene, const WallOptions& options) {
    return join_walls(scene, options, {});
}

}  // namespace libmap
