#include "libmap/formats/ldtk/level_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libmap/formats/ldtk/tile_layers.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/int_grid.hpp"
#include "libmap/meaning/regions.hpp"

namespace libmap::ldtk {
namespace {

/// A square in the colour of each value, up to the highest that the layer has or defines.
Tileset values_tileset(const LayerInstance& instance, int side) {
    constexpr int widest = 16;   // tiles
    constexpr int largest = 64;  // pixels; a larger tile is stretched
    const LayerDef& def = *instance.def;
    int highest = def.values.empty() ? 0 : def.values.rbegin()->first;
    for (const int value : instance.values.values()) highest = std::max(highest, value);
    const int size = std::min(side, largest);
    const int columns = std::min(highest + 1, widest);
    const int rows = highest / columns + 1;
    Tileset tileset{.name = def.name,
                    .place = instance.place,
                    .tile_size = {size, size},
                    .columns = columns,
                    .tile_count = columns * rows,
                    .scale_to_grid = size != side,
                    .properties = {{std::string(int_grid_key), def.name}}};
    Image sheet({0, 0, columns * size, rows * size}, Rgba{128, 128, 128, 255});
    for (const auto& [value, about] : def.values) {
        for (const PixelPos at :
             PixelRect{value % columns * size, value / columns * size, size, size})
            sheet[at] = about.colour;
        TileInfo& info = tileset.tiles[value];
        info.type = about.name;
        info.properties = {{"value", std::to_string(value), "int"}};
        if (!about.group_name.empty()) info.properties.push_back({"group", about.group_name});
    }
    tileset.sheet = Picture::embed(std::move(sheet));
    return tileset;
}

/// Other editors number only the whole tiles of a sheet. So if the picture's edge cuts some short,
/// each tile names its own part of it.
Tileset with_picture(const TilesetDef& def, const Picture& picture) {
    Tileset tileset = def.tileset;
    const int side = tileset.tile_size.width;
    const int pitch = side + tileset.spacing;
    const auto whole = [&](int pixels) {
        return (pixels - tileset.margin + tileset.spacing) / pitch;
    };
    if (picture && whole(def.picture_size.width) == tileset.columns &&
        whole(def.picture_size.height) * tileset.columns == tileset.tile_count) {
        tileset.sheet = picture;
        return tileset;
    }
    for (int id = 0; id < tileset.tile_count; ++id) {
        TileInfo& info = tileset.tiles[id];
        info.picture = picture;
        info.part = {tileset.margin + id % tileset.columns * pitch,
                     tileset.margin + id / tileset.columns * pitch, side, side};
    }
    tileset.columns = tileset.margin = tileset.spacing = 0;
    return tileset;
}

class SceneMaker {
public:
    SceneMaker(const Project& project, const LoadOptions& options, Journal& journal, Scene& scene)
        : project_(project), options_(options), journal_(journal), scene_(scene), layers_(scene) {}

    void add_backdrop(const Backdrop& backdrop, Size level) {
        Layer layer{.kind = LayerKind::image,
                    .name = "Level background",
                    .offset = backdrop.corner,
                    .place = backdrop.place,
                    .picture = picture(backdrop.picture, backdrop.place)};
        const auto size = size_of(layer.picture);
        if (size && backdrop.repeat_pivot) {
            layer.repeat_x = layer.repeat_y = true;
            layer.offset = {std::trunc(backdrop.repeat_pivot->x * (level.width - size->width)),
                            std::trunc(backdrop.repeat_pivot->y * (level.height - size->height))};
        } else if (size && backdrop.scale != PixelPoint{1, 1}) {
            // Only an object can be stretched.
            const auto tileset =
                std::make_shared<const Tileset>(Tileset{.name = layer.name,
                                                        .place = layer.place,
                                                        .tile_size = *size,
                                                        .sheet = std::exchange(layer.picture, {}),
                                                        .columns = 1,
                                                        .tile_count = 1,
                                                        .object_alignment = Alignment::top_left});
            layer.kind = LayerKind::objects;
            layer.offset = {};
            layer.objects.push_back({.shape = {ShapeKind::rectangle,
                                               {backdrop.corner.x, backdrop.corner.y},
                                               size->width * backdrop.scale.x,
                                               size->height * backdrop.scale.y},
                                     .tile = add_tileset(scene_, tileset).tile(0),
                                     .place = layer.place});
        }
        scene_.layers.push_back(std::move(layer));
    }

    void add_layer(const LayerInstance& instance) {
        if (instance.def->type == LayerType::entities) {
            scene_.layers.push_back(
                {.kind = LayerKind::objects,
                 .name = instance.def->name,
                 .visible = instance.visible,
                 .opacity = instance.opacity,
                 .offset = {double(instance.offset.x), double(instance.offset.y)},
                 .place = instance.place,
                 .objects = instance.entities});
        }
        if (instance.def->type == LayerType::int_grid) add_values(instance);
        if (instance.tileset == nullptr) return;
        note_lost_tiles(instance);
        scene_.layers.push_back(layers_.tiles(instance, tileset_of(instance)));
    }

private:
    /// A picture that is missing is an error only for the tools that need its pixels.
    Picture picture(const std::string& reference, const Place& place) {
        const Path folder = project_.path.parent_path();
        const auto found = find_asset(folder, reference, place, journal_);
        return shared_picture(found.value_or(resolve_path(folder, reference)), {}, options_);
    }

    static std::optional<Size> size_of(const Picture& picture) {
        try {
            return picture.size();
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void note_lost_tiles(const LayerInstance& instance) {
        const Tileset& tileset = instance.tileset->tileset;
        const auto lost = std::ranges::find_if(
            instance.tiles, [&](const PlacedTile& tile) { return tile.id >= tileset.tile_count; });
        if (lost == instance.tiles.end()) return;
        const PixelPos at = lost->at + instance.offset;
        journal_.findings.push_back(
            make_finding(rules::unknown_tile, instance.place,
                         fmt::format(R"(layer "{}" uses tile {}, but its tileset "{}" has {})",
                                     instance.def->name, lost->id, tileset.name,
                                     counted(tileset.tile_count, "tile")),
                         cell_at(scene_.projection, {double(at.x), double(at.y)})));
    }

    TilesetUse tileset_of(const LayerInstance& instance) {
        const TilesetDef& def = *instance.tileset;
        if (def.picture.empty() && !instance.tiles.empty()) {
            journal_.findings.push_back(make_finding(
                rules::content_dropped, instance.place,
                fmt::format("the tiles of the layer \"{}\" have no picture: their tileset \"{}\" "
                            "has no file, and may be built into the editor",
                            instance.def->name, def.tileset.name)));
        }
        if (const auto known = tilesets_.find(&def); known != tilesets_.end()) return known->second;
        const Picture sheet =
            def.picture.empty() ? Picture() : picture(def.picture, def.tileset.place);
        // The cache keeps the project alive, so the address stands for this tileset alone.
        const auto shared =
            options_.cache->get<Tileset>(fmt::format("ldtk {}", static_cast<const void*>(&def)),
                                         [&] { return with_picture(def, sheet); });
        return tilesets_[&def] = add_tileset(scene_, shared);
    }

    /// As in the pictures that the editor exports, values are not drawn, unless a project has
    /// nothing else to show. Those that tiles stand for stay unseen even if asked for by name.
    void add_values(const LayerInstance& instance) {
        const TilesetUse use = add_tileset(
            scene_, std::make_shared<const Tileset>(values_tileset(instance, project_.grid)));
        Layer& layer = scene_.layers.emplace_back(layers_.values(instance, use));
        if (instance.tileset != nullptr) {
            layer.opacity = 0;
        } else if (std::ranges::any_of(project_.layers, [](const auto& other) {
                       return other.second.tileset.has_value();
                   })) {
            layer.visible = false;
        }
    }

    const Project& project_;
    const LoadOptions& options_;
    Journal& journal_;
    Scene& scene_;
    LayerMaker layers_;
    std::map<const TilesetDef*, TilesetUse> tilesets_;
};

}  // namespace

Scene content_of(const Project& project, const LevelEntry& entry, const Level& level,
                 const LoadOptions& options, Journal& journal) {
    const int side = project.grid;
    Scene scene{
        .file = project.path,
        .projection = {.tile = {side, side}},
        .bounds = {0, 0, ceil_div(level.size.width, side), ceil_div(level.size.height, side)},
        .background = level.background,
        .properties = level.fields,
        .name = entry.name,
        .position = entry.position};
    if (pixel_bounds(scene).size() != level.size) scene.pixel_size = level.size;
    scene.layout = fmt::format("{}/{}", entry.world, entry.depth);
    SceneMaker maker(project, options, journal, scene);
    if (level.backdrop) maker.add_backdrop(*level.backdrop, level.size);
    for (const LayerInstance& instance : level.layers) maker.add_layer(instance);
    number_layers(scene);
    return scene;
}

void add_level_meaning(Scene& scene, const Place& place) {
    scene.regions = read_regions(scene, scene.flaws);
    // An entity stays in its layer under any conventions, and its region follows it.
    const std::vector<RegionEntry>& entries = scene.conventions->regions;
    for (Region& region : scene.regions) {
        if (region.origin != Origin::own) continue;
        region.origin = Origin::object;
        region.entry = static_cast<int>(
            std::ranges::find(entries, region.kind, &RegionEntry::kind) - entries.begin());
    }
    scene.cells = read_cells(scene, place, scene.flaws);
}

}  // namespace libmap::ldtk
