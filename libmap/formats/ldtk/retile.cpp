#include "libmap/formats/ldtk/retile.hpp"

#include <algorithm>

#include "libmap/formats/ldtk/ldtk.hpp"
#include "libmap/formats/ldtk/lists.hpp"
#include "libmap/formats/ldtk/tile_layers.hpp"
#include "libmap/meaning/follow.hpp"
#include "libmap/meaning/int_grid.hpp"

namespace libmap::ldtk {
namespace {

bool applies(const RuleGroup& group, const LayerInstance& instance, const Level& level) {
    const std::optional<int> field = instance.def->biome_field;
    if (group.active && !group.biomes.empty() && field && level.field_values.contains(*field)) {
        const auto here = split(level.field_values.at(*field), ',');
        const auto is_here = [&](const std::string& biome) {
            return std::ranges::find(here, biome) != here.end();
        };
        return group.needs_all_biomes ? std::ranges::all_of(group.biomes, is_here)
                                      : std::ranges::any_of(group.biomes, is_here);
    }
    return (group.active && !group.is_optional) ||
           std::ranges::count(instance.optional_groups, group.uid) > 0;
}

BitGrid cells_with_tiles(const LayerInstance* instance) {
    if (instance == nullptr || instance->def->type != LayerType::tiles) return {};
    BitGrid cells(CellRect::of(instance->size));
    for (const PlacedTile& tile : instance->tiles) {
        const CellPos cell{floor_div(tile.at.x, instance->def->grid),
                           floor_div(tile.at.y, instance->def->grid)};
        if (cells.bounds().contains(cell)) cells.set(cell, true);
    }
    return cells;
}

/// With the values that the scene has, which may have been edited.
AutoLayer auto_layer_of(const Project& project, const Level& level, const LayerInstance& instance,
                        const Scene& scene) {
    const LayerDef& def = *instance.def;
    AutoLayer layer{.name = def.name,
                    .size = instance.size,
                    .grid = def.grid,
                    .offset = instance.offset,
                    .spared = cells_with_tiles(level.layer_of(def.spared_by)),
                    .seed = instance.seed,
                    .lays_every_flip = project.version >= std::array{1, 3, 0},
                    .flips_alter_choice = project.version >= std::array{1, 3, 4},
                    .columns = instance.tileset->tileset.columns,
                    .opaque = instance.tileset->opaque,
                    .tile_pivot = def.tile_pivot};
    const LayerInstance* source = level.layer_of(def.source);
    const bool has_source = source != nullptr && source->def->type == LayerType::int_grid;
    for (const RuleGroup& group : def.rule_groups) {
        for (const int uid : group.rule_uids) layer.group_names[uid] = group.name;
        if (has_source && applies(group, instance, level))
            layer.rules.insert(layer.rules.end(), group.rules.begin(), group.rules.end());
    }
    if (!has_source) return layer;
    layer.values = values_in(scene, *source);
    for (const auto& [value, about] : source->def->values) layer.groups[value] = about.group;
    return layer;
}

const TilesetUse& tileset_in(const Scene& scene, const TilesetDef& def) {
    for (const TilesetUse& use : scene.tilesets) {
        if (use.tileset->name == def.tileset.name &&
            find_property(use.tileset->properties, int_grid_key) == nullptr)
            return use;
    }
    throw Error({utf8(scene.file)}, "the tileset \"" + def.tileset.name + "\" is gone");
}

/// For a project that does not say which of its tiles hide what is under them.
std::vector<bool> find_opaque_tiles(const Tileset& tileset) {
    std::vector<bool> opaque(tileset.tile_count);
    for (int id = 0; id < tileset.tile_count; ++id) {
        const TileArt art = art_of({&tileset, id});
        if (!art.picture) continue;
        const Image& pixels = art.picture.pixels();
        bool is_opaque = true;
        for (const PixelPos at : art.part) is_opaque = is_opaque && pixels.value_or(at).a == 255;
        opaque[id] = is_opaque;
    }
    return opaque;
}

}  // namespace

void retile_level(Scene& scene, const LoadOptions& options, const AutoLayerPass& pass) {
    const auto project = project_of(scene, options);
    Level level = level_of(*project, scene);
    const std::string_view text = level.text.text.view();
    std::optional<ContentBefore> before;
    std::vector<Replacement> lists;
    LayerMaker maker(scene);
    for (LayerInstance& instance : level.layers) {
        if (instance.tileset == nullptr || instance.def->type == LayerType::tiles) continue;
        const auto shown = std::ranges::find_if(
            scene.layers, [&](const Layer& layer) { return shows_tiles_of(layer, instance); });
        if (shown == scene.layers.end()) continue;
        AutoLayer layer = auto_layer_of(*project, level, instance, scene);
        layer.place = instance.place = shown->place;
        layer.tiles = std::move(instance.tiles);
        const TilesetUse& use = tileset_in(scene, *instance.tileset);
        if (layer.opaque.empty() && !std::ranges::all_of(layer.rules, &AutoRule::break_on_match))
            layer.opaque = find_opaque_tiles(*use.tileset);
        if (!pass(layer)) continue;

        if (!before) before.emplace(scene);
        instance.tiles = std::move(layer.tiles);
        *shown = maker.tiles(instance, use);
        lists.push_back(
            {instance.tiles_text,
             print_auto_tiles(text, instance.tiles_text, instance.tiles, instance.tileset->tileset,
                              project->version >= std::array{1, 3, 1})});
    }
    if (!before) return;
    number_layers(scene);
    before->update(scene);
    std::ranges::find(scene.sources, ldtk_level_format.name, &Source::format)->edited =
        Bytes(encode_text(with_replacements(text, std::move(lists)), level.text.encoding));
}

}  // namespace libmap::ldtk
