#include "libmap/formats/ldtk/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "libmap/core/limits.hpp"
#include "libmap/formats/ldtk/ldtk.hpp"
#include "libmap/formats/ldtk/level.hpp"

namespace libmap::ldtk {
namespace {

constexpr int largest_grid = 4096;
constexpr Limit tileset_limit{1 << 20, "tiles in a tileset"};

int required_uid(const Value& definition) { return definition["uid"].integer(INT_MIN, INT_MAX); }

std::array<int, 3> read_version(const Value& json) {
    const std::string text = json.text();
    const auto parts = split(std::string_view(text).substr(0, text.find('-')), '.');
    std::array<int, 3> version{};
    for (std::size_t i = 0; i < std::min(parts.size(), version.size()); ++i) {
        const auto number = parse_integer(parts[i]);
        if (!number || *number < 0 || *number > INT_MAX) json.fail("must be a version, as 1.5.3");
        version[i] = static_cast<int>(*number);
    }
    if (version < std::array{0, 8, 0})
        json.fail(fmt::format("is {}, which is too old; open and save the project in LDtk", text));
    return version;
}

/// A tile's tags are its class, and each is a property as well.
void read_tile_notes(const Value& json, const std::string& enum_name, Tileset& tileset) {
    // A picture that has shrunk leaves notes on tiles that are gone.
    const auto exists = [&](int id) { return id >= 0 && id < tileset.tile_count; };
    for (const Value& tag : json["enumTags"].items()) {
        const std::string name = tag["enumValueId"].text();
        for (const int id : tag["tileIds"].integers()) {
            if (!exists(id)) continue;
            TileInfo& info = tileset.tiles[id];
            info.type += (info.type.empty() ? "" : ",") + name;
            set_property(info.properties, {name, "true", "bool"});
        }
    }
    for (auto& [id, info] : tileset.tiles) {
        if (!enum_name.empty() && find_property(info.properties, enum_name) == nullptr)
            info.properties.push_back({enum_name, info.type, "", enum_name});
    }
    for (const Value& custom : json["customData"].items()) {
        if (const int id = custom["tileId"].integer(); exists(id))
            set_property(tileset.tiles[id].properties, {"customData", custom["data"].text()});
    }
}

TilesetDef read_tileset_def(const Value& json, std::map<int, std::string>& enum_names) {
    const int side = json["tileGridSize"].integer(1, largest_grid);
    TilesetDef def{.tileset = {.name = json["identifier"].text(),
                               .place = json["relPath"].place(),
                               .tile_size = {side, side},
                               .margin = json["padding"].integer(0, largest_grid),
                               .spacing = json["spacing"].integer(0, largest_grid),
                               .object_alignment = Alignment::top_left},
                   .picture = json["relPath"].text_or_empty(),
                   .picture_size = {json["pxWid"].integer(0), json["pxHei"].integer(0)}};
    Tileset& tileset = def.tileset;
    // The editor counts a tile that the picture's edge cuts short.
    const auto count = [&](int pixels) {
        return ceil_div(std::max(pixels - 2 * tileset.margin, 0), side + tileset.spacing);
    };
    tileset.columns = std::max(count(def.picture_size.width), 1);
    const std::int64_t tiles = std::int64_t{tileset.columns} * count(def.picture_size.height);
    tileset_limit.check(tiles, json.place());
    tileset.tile_count = static_cast<int>(tiles);
    read_tile_notes(json, enum_names[json["tagsSourceEnumUid"].uid().value_or(-1)], tileset);
    if (const Value pixels = json["cachedPixelData"]) {
        for (const char mark : pixels["opaqueTiles"].text_or_empty())
            def.opaque.push_back(mark == '1');
    }
    return def;
}

LayerType read_layer_type(const Value& json) {
    constexpr std::array<std::string_view, 4> names{"IntGrid", "Entities", "Tiles", "AutoLayer"};
    const auto* const found = std::find(names.begin(), names.end(), json.text());
    if (found == names.end()) json.fail("must be IntGrid, Entities, Tiles or AutoLayer");
    return static_cast<LayerType>(found - names.begin());
}

std::map<int, IntGridValue> read_int_grid_values(const Value& layer) {
    std::map<int, std::string> group_names;
    for (const Value& group : layer["intGridValuesGroups"].items())
        group_names[required_uid(group)] = group["identifier"].text_or_empty();
    std::map<int, IntGridValue> values;
    for (int position = 1; const Value& json : layer["intGridValues"].items()) {
        const int value = json["value"] ? json["value"].integer(1, highest_value) : position;
        const int group = json["groupUid"].integer_or(0);
        values[std::min(value, highest_value)] = {
            json["identifier"].text_or_empty(), json["color"].colour(), group, group_names[group]};
        ++position;
    }
    return values;
}

LayerDef read_layer_def(const Value& json) {
    LayerDef def{.uid = required_uid(json),
                 .name = json["identifier"].text(),
                 .type = read_layer_type(json["type"] ? json["type"] : json["__type"]),
                 .grid = json["gridSize"].integer(1, largest_grid),
                 .tileset = json["tilesetDefUid"].uid(),
                 .has_parallax = json["parallaxFactorX"].number_or(0) != 0 ||
                                 json["parallaxFactorY"].number_or(0) != 0,
                 .source = json["autoSourceLayerDefUid"].uid(),
                 .spared_by = json["autoTilesKilledByOtherLayerUid"].uid(),
                 .biome_field = json["biomeFieldUid"].uid()};
    if (json["tilePivotX"])
        def.tile_pivot = {json["tilePivotX"].number(0, 1), json["tilePivotY"].number(0, 1)};
    if (def.type == LayerType::int_grid) {
        def.values = read_int_grid_values(json);
        def.source = def.uid;
    }
    if (def.type == LayerType::int_grid || def.type == LayerType::automatic) {
        if (const auto older = json["autoTilesetDefUid"].uid()) def.tileset = older;
        for (const Value& group : json["autoRuleGroups"].items())
            def.rule_groups.push_back(read_rule_group(group));
    }
    return def;
}

void read_definitions(const Value& defs, Project& project) {
    std::map<int, std::string> enum_names;
    for (const std::string_view key : {"enums", "externalEnums"}) {
        for (const Value& json : defs[key].items())
            enum_names[required_uid(json)] = json["identifier"].text();
    }
    for (const Value& json : defs["tilesets"].items())
        project.tilesets[required_uid(json)] = read_tileset_def(json, enum_names);
    const std::vector<Value> layers = defs["layers"].items();
    limits::layers.check(std::ssize(layers), defs["layers"].place());
    for (const Value& json : layers) project.layers[required_uid(json)] = read_layer_def(json);
}

/// Cells come from IntGrid layers, so those decide; failing them, the layers of tiles do.
int common_grid(const Project& project) {
    for (const LayerType type :
         {LayerType::int_grid, LayerType::tiles, LayerType::automatic, LayerType::entities}) {
        int grid = 0;
        for (const auto& [uid, layer] : project.layers) {
            if (layer.type == type) grid = std::gcd(grid, layer.grid);
        }
        if (grid > 0) return grid;
    }
    return project.grid;
}

void list_world(const Value& world, const std::string& name, Project& project) {
    constexpr int gap = 48;  // Between the levels of a row or column, as the editor shows them.
    const std::string layout = world["worldLayout"].text_or_empty();
    PixelPos next;
    for (const Value& json : world["levels"].items()) {
        LevelEntry level{json["identifier"].text(), json, {}, name, next};
        if (layout == "LinearHorizontal") {
            next.x += json["pxWid"].integer(1) + gap;
        } else if (layout == "LinearVertical") {
            next.y += json["pxHei"].integer(1) + gap;
        } else {
            level.position = {json["worldX"].integer(), json["worldY"].integer()};
        }
        if (std::max(next.x, next.y) > 1 << 30) json.fail("makes the world too long");
        level.depth = json["worldDepth"].integer_or(0);
        if (!json["layerInstances"] && json["externalRelPath"])
            level.file = resolve_path(project.path.parent_path(), json["externalRelPath"].text());
        project.levels.push_back(std::move(level));
    }
}

/// Levels of different worlds may have one identifier. Those are called WORLD.LEVEL.
void name_levels(Project& project) {
    std::map<std::string, int> uses;
    for (const LevelEntry& level : project.levels) ++uses[level.name];
    for (std::size_t index = 0; LevelEntry & level : project.levels) {
        if (uses[level.name] > 1 && !level.world.empty())
            level.name = level.world + '.' + level.name;
        if (level.name.empty()) level.json["identifier"].fail("is empty");
        if (!project.level_by_name.emplace(level.name, index).second)
            throw Error(level.json.place(), "two levels are named \"" + level.name + '"');
        project.level_by_iid.emplace(level.json["iid"].text_or_empty(), index++);
    }
}

}  // namespace

Project::Project(const Path& project_path, const Bytes& bytes)
    : path(project_path),
      file(utf8(project_path)),
      source(decode_text(bytes, file)),
      json(parse_ldtk_json(source.text, file)),
      version(read_version(root()["jsonVersion"])) {
    read_definitions(root()["defs"], *this);
    grid = common_grid(*this);
    if (!root()["levels"] && !root()["worlds"]) root()["levels"].fail("is missing");
    list_world(root(), "", *this);
    const std::vector<Value> worlds = root()["worlds"].items();
    for (const Value& world : worlds)
        list_world(world, worlds.size() > 1 ? world["identifier"].text() : "", *this);
    name_levels(*this);
}

const LevelEntry& Project::level_named(std::string_view name) const {
    const auto found = level_by_name.find(name);
    if (found == level_by_name.end())
        throw Error({file}, fmt::format("it has no level \"{}\"", name));
    return levels[found->second];
}

std::shared_ptr<const Project> project_of(const Input& input) {
    return *input.parsed<std::shared_ptr<const Project>>(
        [&] { return std::make_shared<const Project>(input.path, input.bytes); });
}

std::shared_ptr<const Project> project_of(const Scene& scene, const LoadOptions& options) {
    const Source* source = find_source(scene, ldtk_format.name);
    if (source == nullptr) throw Error({utf8(scene.file)}, "the level has lost its project");
    Journal unused;
    return project_of(Input{source->path, source->bytes, options, unused});
}

}  // namespace libmap::ldtk
