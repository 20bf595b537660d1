#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/edit/commands.hpp"
#include "libmap/edit/ground.hpp"
#include "libmap/edit/palette.hpp"
#include "libmap/edit/selection.hpp"
#include "libmap/meaning/follow.hpp"
#include "libmap/meaning/int_grid.hpp"
#include "libmap/tiling/brush.hpp"
#include "libmap/tiling/layers.hpp"

namespace libmap::editing {
namespace {

/// Whether two tiles show the same: they are one tile, or variants with the same terrains.
bool same_ground(const Scene& scene, Tile a, Tile b) {
    if (a == b) return true;
    const TileRef first = find_tile(scene.tilesets, a);
    const TileRef second = find_tile(scene.tilesets, b);
    if (!first || first.tileset != second.tileset) return false;
    const auto& sets = first.tileset->terrain_sets;
    return std::any_of(sets.begin(), sets.end(), [&](const TerrainSet& set) {
        const auto one = set.tiles.find(first.index);
        const auto other = set.tiles.find(second.index);
        return one != set.tiles.end() && other != set.tiles.end() && one->second == other->second;
    });
}

bool same_presence(const Scene& /*scene*/, Tile a, Tile b) { return a.empty() == b.empty(); }

Layer& layer_named(Scene& scene, const std::string& name) {
    std::vector<std::string> names;
    for (Layer* layer : all_layers(scene.layers)) {
        if (layer->kind != LayerKind::tiles) continue;
        if (equal_ignoring_case(layer->name, name)) return *layer;
        names.push_back(layer->name);
    }
    throw Error(fmt::format("there is no tile layer \"{}\"{}", name, did_you_mean(name, names)));
}

DistinctTiles counted_tiles(const Context& context) {
    return [&index = context.index()](const Layer& layer) { return index.distinct_tiles(layer); };
}

Layer& ground_layer(Scene& scene, std::string_view terrain, const DistinctTiles& distinct) {
    if (Layer* layer = layer_for_terrain(scene, terrain, distinct)) return *layer;
    for (Layer* layer : tiling::drawn_layers(scene)) {
        if (!has_flag(layer->properties, standing_property)) return *layer;
    }
    return add_tile_layer(scene, "ground");
}

Layer& wall_layer(Scene& scene, const DistinctTiles& distinct) {
    if (Layer* layer = layer_for_walls(scene, distinct)) return *layer;
    Layer& layer = add_tile_layer(scene, "walls");
    set_property(layer.properties, {std::string(standing_property), "true", "bool"});
    return layer;
}

bool same_value(const Scene& /*scene*/, Tile a, Tile b) { return a == b; }

Layer& only_int_grid(Scene& scene, const DistinctTiles& /*distinct*/) {
    std::vector<std::string> names;
    for (const Layer* layer : all_layers(scene.layers)) {
        if (is_int_grid(*layer)) names.push_back(layer->name);
    }
    if (names.size() == 1) return layer_named(scene, names.front());
    throw Error(names.empty() ? "the map has no IntGrid layer"
                              : "say with layer=NAME which IntGrid is meant: " + join(names, ", "));
}

/// `word` is a value's number or its name.
Tile int_grid_tile(const Scene& scene, const Layer& layer, const std::string& word) {
    if (!is_int_grid(layer)) throw Error(fmt::format("\"{}\" is no IntGrid layer", layer.name));
    if (word == "0") return {};
    std::vector<std::string> values{"0"};
    for (const Tile tile : int_grid_tiles(scene, layer)) {
        const TileRef value = find_tile(scene.tilesets, tile);
        const std::string& name = value.info()->type;
        if (parse_integer(word) == value.index ||
            (!name.empty() && equal_ignoring_case(word, name)))
            return tile;
        values.push_back(std::to_string(value.index) + (name.empty() ? "" : " (" + name + ')'));
    }
    throw Error(fmt::format("the layer \"{}\" has no value \"{}\"; it has {}", layer.name, word,
                            join(values, ", ")));
}

/// What makes one kind of stroke.
struct Pen {
    std::shared_ptr<const Tileset> new_tileset;
    std::function<Layer&(Scene&, const DistinctTiles&)> usual_layer;  ///< It may add one.
    bool (*fills)(const Scene&, Tile, Tile);
    std::function<Findings(Scene&, Layer&, std::span<const TilePos>)> draw;
};

/// Reads an AREA and a layer, and draws there.
void stroke(Context& context, const Pen& pen) {
    const Scene& scene = context.scene();
    const Selection selection = read_selection(context.arguments, scene);
    const auto layer_name = context.arguments.setting("layer");
    Layer* layer = nullptr;
    context.change.within({}, [&](Scene& edited) {
        if (pen.new_tileset) add_tileset(edited, pen.new_tileset);
        layer = layer_name ? &layer_named(edited, *layer_name)
                           : &pen.usual_layer(edited, counted_tiles(context));
    });

    const auto spreads = [&](CellPos a, CellPos b) {
        return pen.fills(scene, layer->tiles.value_or({a.x, a.y}),
                         layer->tiles.value_or({b.x, b.y}));
    };
    const auto runs =
        selected_runs(selection, cell_bounds(scene), scene.projection.cells_per_tile, spreads);
    std::vector<TilePos> tiles;
    for (const CellRun run : runs) {
        for (int x = run.left; x < run.right; ++x) tiles.push_back({x, run.y});
    }
    sort_unique(tiles);

    const CellRect box = box_around(runs).grown(brush_reach);
    const CellRect reach = cells_in_reach(scene, {box.x, box.y, box.width, box.height});
    context.change.nearby(reach, [&](Scene& edited) {
        const ContentBefore before(edited, reach);
        context.reply.findings = pen.draw(edited, *layer, tiles);
        before.update_cells(edited);
    });
}

}  // namespace

void paint(Context& context) {
    const std::string terrain = context.arguments.word("a terrain");
    stroke(context, {tileset_to_add(context.scene(), context.options, ArtKind::terrain, terrain),
                     [&](Scene& scene, const DistinctTiles& distinct) -> Layer& {
                         return ground_layer(scene, terrain, distinct);
                     },
                     same_ground,
                     [&](Scene& scene, Layer& layer, std::span<const TilePos> tiles) {
                         const GroundBefore before(layer, tiles);
                         Findings findings =
                             paint_terrain(scene, layer, tiles, terrain, context.options.seed);
                         before.update_cells(scene, layer);
                         return findings;
                     }});
}

void wall(Context& context) {
    const std::string style = context.arguments.setting("style").value_or("");
    stroke(context,
           {tileset_to_add(context.scene(), context.options, ArtKind::wall, style), wall_layer,
            same_presence, [&](Scene& scene, Layer& layer, std::span<const TilePos> tiles) {
                return place_walls(scene, layer, tiles, style);
            }});
}

void unwall(Context& context) {
    const auto usual_layer = [](Scene& scene, const DistinctTiles& distinct) -> Layer& {
        if (Layer* layer = layer_for_walls(scene, distinct)) return *layer;
        throw Error("the map has no walls");
    };
    stroke(context, {nullptr, usual_layer, same_presence, remove_walls});
}

void intgrid(Context& context) {
    const std::string word = context.arguments.word("a value");
    stroke(context, {nullptr, only_int_grid, same_value,
                     [&](Scene& scene, Layer& layer, std::span<const TilePos> tiles) {
                         const Tile value = int_grid_tile(scene, layer, word);
                         for (const TilePos at : tiles) layer.tiles[at] = value;
                         return Findings();
                     }});
}

}  // namespace libmap::editing
