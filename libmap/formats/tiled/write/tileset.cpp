#include "libmap/formats/tiled/read/tileset.hpp"

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"
#include "libmap/formats/tiled/write/writing.hpp"

namespace libmap::tiled {
namespace {

void set_numbers(Node& node, std::initializer_list<std::pair<std::string_view, double>> numbers) {
    for (const auto& [name, number] : numbers) node.set(name, attribute_text(number));
}

/// Tiled 1.8 applies neither a key colour nor a rectangle to the picture of a single tile.
Node tile_image_node(const TileInfo& info, std::string_view label, Writing& writing) {
    Node node{.name = "image"};
    const Size size = info.part.empty() ? info.picture.size() : info.part.size();
    set_numbers(node, {{"width", size.width}, {"height", size.height}});
    node.set("source",
             relative_reference(writing.pictures.plain_file(info.picture, label, info.part),
                                writing.folder));
    return node;
}

Node tile_node(int index, const TileInfo& info, std::string_view label, Writing& writing) {
    Node node{.name = "tile"};
    node.set("id", attribute_text(index));
    update_optional(node, "type", {}, info.type);
    update_optional(node, "probability", 1.0, info.probability, 1.0);
    update_properties(node, {}, info.properties, writing, {"tile", info.type});
    if (info.picture) node.children.push_back(tile_image_node(info, label, writing));
    if (!info.collision.empty()) {
        Node& shapes = node.add("objectgroup");
        shapes.set("draworder", "index");
        int id = 0;
        for (const Shape& shape : info.collision) {
            const auto found = info.shape_info.find(id);
            const ShapeInfo said = found != info.shape_info.end() ? found->second : ShapeInfo{};
            shapes.children.push_back(object_node({.id = ++id,
                                                   .name = said.name,
                                                   .type = said.type,
                                                   .shape = shape,
                                                   .properties = said.properties},
                                                  writing));
        }
    }
    if (!info.animation.empty()) {
        Node& frames = node.add("animation");
        for (const Frame frame : info.animation)
            set_numbers(frames.add("frame"),
                        {{"tileid", frame.tile}, {"duration", frame.milliseconds}});
    }
    return node;
}

Node wang_set_node(const TerrainSet& set, Writing& writing) {
    Node node{.name = "wangset"};
    node.set("name", set.name);
    node.set("type", attribute_text(terrain_kind_names[static_cast<std::size_t>(set.kind)]));
    node.set("tile", attribute_text(set.icon));
    update_properties(node, {}, set.properties, writing);
    for (const Terrain& terrain : set.terrains) {
        Node& colour = node.add("wangcolor");
        colour.set("name", terrain.name);
        colour.set("color", attribute_text(terrain.colour));
        set_numbers(colour, {{"tile", terrain.icon}, {"probability", terrain.probability}});
        update_properties(colour, {}, terrain.properties, writing);
    }
    for (const auto& [index, id] : set.tiles) {
        std::vector<std::string> terrains;
        for (const int terrain : id) terrains.push_back(std::to_string(terrain));
        Node& tile = node.add("wangtile");
        tile.set("tileid", attribute_text(index));
        tile.set("wangid", join(terrains, ","));
    }
    return node;
}

void add_drawing_hints(Node& node, const Tileset& tileset) {
    if (tileset.object_alignment != Alignment::unspecified) {
        node.set(
            "objectalignment",
            attribute_text(alignment_names[static_cast<std::size_t>(tileset.object_alignment)]));
    }
    if (tileset.scale_to_grid) node.set("tilerendersize", "grid");
    if (tileset.keep_aspect) node.set("fillmode", "preserve-aspect-fit");
    if (tileset.offset != PixelPos{})
        set_numbers(node.add("tileoffset"), {{"x", tileset.offset.x}, {"y", tileset.offset.y}});
    const Size footprint = tileset.grid == Size{} ? tileset.tile_size : tileset.grid;
    if (tileset.isometric_grid || footprint != tileset.tile_size) {
        Node& grid = node.add("grid");
        grid.set("orientation", tileset.isometric_grid ? "isometric" : "orthogonal");
        set_numbers(grid, {{"width", footprint.width}, {"height", footprint.height}});
    }
    if (const AllowedTurns turns = tileset.turns; turns != AllowedTurns{}) {
        set_numbers(node.add("transformations"), {{"hflip", turns.flip_horizontal},
                                                  {"vflip", turns.flip_vertical},
                                                  {"rotate", turns.rotate},
                                                  {"preferuntransformed", turns.prefer_unturned}});
    }
}

}  // namespace

void fill_tileset_node(Node& node, const Tileset& tileset, Writing& writing) {
    node.set("name", tileset.name);
    set_numbers(node,
                {{"tilewidth", tileset.tile_size.width}, {"tileheight", tileset.tile_size.height}});
    update_optional(node, "spacing", 0, tileset.spacing);
    update_optional(node, "margin", 0, tileset.margin);
    set_numbers(node,
                {{"tilecount", tileset.sheet ? tileset.tile_count : std::ssize(tileset.tiles)},
                 {"columns", tileset.columns}});
    add_drawing_hints(node, tileset);

    Properties properties = tileset.properties;
    if (tileset.sheet && tileset.columns > 0 && tileset.tile_count % tileset.columns != 0) {
        properties.push_back(
            {std::string(used_tiles_key), std::to_string(tileset.tile_count), "int"});
    }
    update_properties(node, {}, properties, writing);
    try {
        if (tileset.sheet)
            node.children.push_back(image_node(tileset.sheet, tileset.name, writing));
    } catch (const Error& unreadable) {
        if (tileset.place.line == 0) throw;
        throw Error(tileset.place, unreadable.what());
    }
    for (const auto& [index, info] : tileset.tiles)
        node.children.push_back(tile_node(index, info, tileset.name, writing));
    if (tileset.terrain_sets.empty()) return;
    Node& sets = node.add("wangsets");
    for (const TerrainSet& set : tileset.terrain_sets)
        sets.children.push_back(wang_set_node(set, writing));
}

bool is_tiled_file(const Tileset& tileset) {
    return is_listed(extension_of(tileset.file), " .tsx .tsj .json .xml ");
}

}  // namespace libmap::tiled
