#include "libmap/formats/ldtk/level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <set>

#include "libmap/core/limits.hpp"
#include "libmap/formats/ldtk/ldtk.hpp"
#include "libmap/formats/ldtk/lists.hpp"
#include "libmap/meaning/int_grid.hpp"

namespace libmap::ldtk {
namespace {

class LevelReader {
public:
    LevelReader(const Project& project, const std::string& name) : project_(project), name_(name) {}

    void read(const Value& json, Level& level) {
        level.place = json.place();
        level.size = {json["pxWid"].integer(1), json["pxHei"].integer(1)};
        limits::side.check(ceil_div(std::max(level.size.width, level.size.height), project_.grid),
                           level.place);
        if (json["__bgColor"]) level.background = json["__bgColor"].colour();
        if (json["bgRelPath"]) level.backdrop = read_backdrop(json);
        level.fields = read_fields(json["fieldInstances"], project_, name_, project_.grid);
        for (std::size_t i = 0; const Value& field : json["fieldInstances"].items())
            level.field_values[field["defUid"].uid().value_or(-1)] = level.fields[i++].value;

        if (!json["layerInstances"]) json["layerInstances"].fail("is missing");
        std::set<const LayerDef*> seen;
        for (const Value& layer : json["layerInstances"].items()) {
            if (!seen.insert(level.layers.emplace_back(read_layer(layer)).def).second)
                layer["layerDefUid"].fail("names a layer that the level has already");
        }
        std::reverse(level.layers.begin(), level.layers.end());
    }

private:
    static PixelPoint read_pair(const Value& json) {
        const std::vector<Value> pair = json.items(2);
        return {pair[0].number(), pair[1].number()};
    }

    static Backdrop read_backdrop(const Value& level) {
        Backdrop backdrop{level["bgRelPath"].text(), level["bgRelPath"].place()};
        if (level["bgPos"].text_or_empty() == "Repeat") {
            backdrop.repeat_pivot = {level["bgPivotX"].number(0, 1),
                                     level["bgPivotY"].number(0, 1)};
        } else if (const Value position = level["__bgPos"]) {
            const PixelPoint corner = read_pair(position["topLeftPx"]);
            const std::vector<Value> crop = position["cropRect"].items(4);
            backdrop.scale = read_pair(position["scale"]);
            backdrop.corner = {corner.x - crop[0].number() * backdrop.scale.x,
                               corner.y - crop[1].number() * backdrop.scale.y};
        }
        return backdrop;
    }

    const TilesetDef* find_tileset(const Value& json, const LayerDef& def) const {
        const Value chosen = json["overrideTilesetUid"];
        const auto uid = chosen ? chosen.uid() : def.tileset;
        if (!uid || def.type == LayerType::entities) return nullptr;
        const auto found = project_.tilesets.find(*uid);
        if (found != project_.tilesets.end()) return &found->second;
        throw Error(json.place(), fmt::format("the layer \"{}\" uses the tileset with the uid {}, "
                                              "which the project does not have",
                                              def.name, *uid));
    }

    LayerInstance read_layer(const Value& json) {
        const auto def = project_.layers.find(json["layerDefUid"].integer(INT_MIN, INT_MAX));
        if (def == project_.layers.end()) json["layerDefUid"].fail("names no layer of the project");
        const auto side = static_cast<int>(limits::side.most);
        LayerInstance layer{
            .def = &def->second,
            .tileset = find_tileset(json, def->second),
            .place = json.place(),
            .size = {json["__cWid"].integer(0, side), json["__cHei"].integer(0, side)},
            .offset = {json["__pxTotalOffsetX"].integer_or(0),
                       json["__pxTotalOffsetY"].integer_or(0)},
            .visible = json["visible"].flag_or(true),
            .opacity = json["__opacity"] ? json["__opacity"].number(0, 1) : 1,
            .seed = json["seed"].uid().value_or(0),
            .optional_groups = json["optionalRules"].integers()};
        const LayerType type = layer.def->type;
        if (type == LayerType::int_grid) {
            layer.values = read_values(json["intGridCsv"], layer.size);
            layer.values_text = json["intGridCsv"].list_text();
            if (json["intGrid"]) layer.sparse_values_text = json["intGrid"].list_text();
        }
        if (type == LayerType::entities) {
            for (const Value& entity : json["entityInstances"].items())
                layer.entities.push_back(read_entity(entity, layer.def->grid));
        } else {
            read_layer_tiles(json[type == LayerType::tiles ? "gridTiles" : "autoLayerTiles"],
                             layer);
        }
        return layer;
    }

    static void read_layer_tiles(const Value& list, LayerInstance& layer) {
        // A null list of auto-layer tiles is a cache that was never filled.
        layer.tiles_text = list ? list.list_text() : list.json().source;
        if (!list) return;
        layer.tiles = read_tile_list(list);
        if (layer.tileset != nullptr || layer.tiles.empty()) return;
        // The editor shows no tiles of rules that have lost their tileset.
        if (layer.def->type != LayerType::tiles) return layer.tiles.clear();
        list.fail(fmt::format("has tiles, but the layer \"{}\" has no tileset", layer.def->name));
    }

    Object read_entity(const Value& json, int grid) {
        limits::objects.check(++entities_, json.place());
        Object object{.id = entities_,
                      .type = json["__identifier"].text(),
                      .properties = read_fields(json["fieldInstances"], project_, name_, grid),
                      .place = json.place()};
        const double width = json["width"].number(0);
        const double height = json["height"].number(0);
        const PixelPoint at = read_pair(json["px"]);
        const PixelPoint pivot = json["__pivot"] ? read_pair(json["__pivot"]) : PixelPoint{};
        object.shape = {
            ShapeKind::rectangle, {at.x - pivot.x * width, at.y - pivot.y * height}, width, height};
        const Property* name = find_property(object.properties, "name");
        object.name = name != nullptr && !name->value.empty() ? name->value : object.type;

        std::vector<std::string> tags;
        for (const Value& tag : json["__tags"].items()) tags.push_back(tag.text());
        if (!tags.empty() && find_property(object.properties, "tags") == nullptr)
            object.properties.push_back({"tags", join(tags, ","), "", "Tags"});
        if (json["iid"])
            set_property(object.properties, {std::string(unique_id_key), json["iid"].text()});
        return object;
    }

    const Project& project_;
    const std::string& name_;
    int entities_ = 0;
};

Level parse_level(const Project& project, const std::string& name, const Source& source) {
    const std::string file = utf8(source.path);
    if (source.latest().size() == 0) throw Error({file}, "the file is empty");
    Level level{source, decode_text(source.latest(), file)};
    const Json json = parse_ldtk_json(level.text.text, file);
    LevelReader(project, name).read({json, file}, level);
    return level;
}

}  // namespace

const LayerInstance* Level::layer_of(std::optional<int> def_uid) const {
    const auto found = std::find_if(layers.begin(), layers.end(), [&](const LayerInstance& layer) {
        return layer.def->uid == def_uid;
    });
    return found == layers.end() ? nullptr : &*found;
}

Level read_level(const Project& project, const LevelEntry& entry) {
    const std::string format(ldtk_level_format.name);
    if (entry.file.empty()) {
        const Bytes text = project.source.text.slice(entry.json.json().source);
        Level level{{format, project.path, text}, {text}};
        LevelReader(project, entry.name).read(entry.json, level);
        return level;
    }
    const auto file = find_ignoring_case(entry.file);
    if (!file) {
        throw Error(entry.json["externalRelPath"].place(),
                    fmt::format("the level \"{}\" is in the file {}, which does not exist",
                                entry.name, utf8(entry.file)));
    }
    return parse_level(project, entry.name, {format, *file, read_file(*file)});
}

Level level_of(const Project& project, const Scene& scene) {
    const Source* source = find_source(scene, ldtk_level_format.name);
    if (source == nullptr) throw Error({project.file}, "the scene has lost its level's text");
    return parse_level(project, scene.name, *source);
}

}  // namespace libmap::ldtk
