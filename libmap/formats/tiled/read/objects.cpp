#include "libmap/formats/tiled/read/objects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/cache.hpp"
#include "libmap/core/file.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/tiled/read/inheritance.hpp"
#include "libmap/formats/tiled/read/tileset.hpp"
#include "libmap/formats/tiled/syntax/document.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"
#include "libmap/scene/anchor.hpp"

namespace libmap::tiled {
namespace {

/// Tiled takes a bad number in an object for 0 and opens the map, so it is a flaw and no error.
double object_number(std::string_view text, std::string_view name, const Object& object,
                     const Reading& reading) {
    if (const auto value = parse_coordinate(text)) return *value;
    Finding flaw = make_finding(rules::bad_number, object.place,
                                fmt::format("{} of object #{} is \"{}\", which is no usable number",
                                            name, object.id, text.substr(0, 60)));
    flaw.object = object.id;
    reading.flaws.push_back(std::move(flaw));
    return 0;
}

std::vector<PlanePoint> read_points(const Node& node, const Object& object,
                                    const Reading& reading) {
    std::vector<PlanePoint> points;
    for (const std::string_view pair : split(node.get("points"), ' ')) {
        if (pair.empty()) continue;
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        points.push_back({object_number(pair.substr(0, comma), "a point", object, reading),
                          object_number(pair.substr(comma + 1), "a point", object, reading)});
    }
    return points;
}

void read_shape(const Node& node, Object& object, const Reading& reading) {
    Shape& shape = object.shape;
    const auto read = [&](std::string_view name, double& field) {
        if (const auto text = node.get(name); !text.empty())
            field = object_number(text, name, object, reading);
    };
    shape.position = {};
    read("x", shape.position.x);
    read("y", shape.position.y);
    double width = 0;
    double height = 0;
    read("width", width);
    read("height", height);
    // An instance overrides the size of its template as a whole, and only with one that has an
    // area.
    if (node.get("template").empty() || (width > 0 && height > 0)) {
        shape.width = width;
        shape.height = height;
    }
    read("rotation", shape.rotation);
    for (const Node& child : node.children) {
        const auto* kind = std::find(shape_kind_names.begin(), shape_kind_names.end(), child.name);
        if (child.name.empty() || kind == shape_kind_names.end()) continue;
        shape.kind = static_cast<ShapeKind>(kind - shape_kind_names.begin());
        shape.points = read_points(child, object, reading);
    }
}

Tile read_tile_id(const Node& node, const Reading& reading) {
    if (node.get("gid").empty()) return {};
    const auto bits = parse_integer(node.get("gid"));
    if (!bits || *bits < 0 || *bits > 0xFFFFFFFF) {
        reading.fail(node, fmt::format("\"{}\" is not a tile id", node.get("gid").substr(0, 24)));
    }
    return {static_cast<std::uint32_t>(*bits)};
}

void override_properties(Properties& properties, Properties own) {
    std::erase_if(properties, [&](const Property& inherited) {
        return std::any_of(own.begin(), own.end(),
                           [&](const Property& other) { return other.name == inherited.name; });
    });
    own.insert(own.end(), properties.begin(), properties.end());
    properties = std::move(own);
}

}  // namespace

Object ObjectReader::read(const Node& node, const Reading& reading) {
    Object object = node.get("template").empty() ? Object{.shape = {.kind = ShapeKind::rectangle}}
                                                 : template_of(node, reading);
    object.id = reading.integer(node, "id", 0, any_id);
    object.place = reading.place(node);
    // An empty name or class, or the tile 0, overrides nothing.
    if (!node.get("name").empty()) object.name = node.get("name");
    if (!class_of(node).empty()) object.type = class_of(node);
    object.visible = reading.flag(node, "visible", object.visible);
    if (const auto text = node.get("opacity"); !text.empty())
        object.opacity = std::clamp(object_number(text, "opacity", object, reading), 0.0, 1.0);
    read_shape(node, object, reading);
    override_properties(object.properties, reading.properties(node));
    if (const Tile own = read_tile_id(node, reading); own.bits != 0) object.tile = own;
    if (tilesets_ == nullptr || !open_templates_.empty()) return object;

    const TileRef tile = find_tile(*tilesets_, object.tile);
    object.properties =
        with_inherited(std::move(object.properties), {"object", object.type, tile.info()}, reading);
    // Old files leave the size of a tile object out.
    if (tile && (object.shape.width == 0 || object.shape.height == 0)) {
        const Size size = pixel_size_of(tile);
        if (object.shape.width == 0) object.shape.width = size.width;
        if (object.shape.height == 0) object.shape.height = size.height;
    }
    return object;
}

const Object& ObjectReader::template_of(const Node& instance, const Reading& reading) {
    const std::pair key{reading.folder, std::string(instance.get("template"))};
    if (const auto known = templates_.find(key); known != templates_.end()) return known->second;

    const Path file = reading.required_file(instance, "template", "template");
    const Path identity = identity_of(file);
    if (std::find(open_templates_.begin(), open_templates_.end(), identity) !=
        open_templates_.end()) {
        reading.fail(instance,
                     fmt::format("a cycle of templates: \"{}\" is made from itself", utf8(file)));
    }
    open_templates_.push_back(identity);
    limits::nesting.check(static_cast<std::int64_t>(open_templates_.size()),
                          reading.place(instance));

    const Reading inner = reading.of_file(file);
    const auto document = reading.options.cache->get<Document>(
        inner.file, [&] { return parse_document(read_file(file), inner.file, "template"); });
    const Node* node = document->root.child("object");
    if (node == nullptr) inner.fail(document->root, "the template holds no object");
    Object object = read(*node, inner);
    if (!node->get("gid").empty()) object.tile = tile_in_map(object.tile, document->root, inner);
    open_templates_.pop_back();
    return templates_[key] = std::move(object);
}

Tile ObjectReader::tile_in_map(Tile tile, const Node& root, const Reading& reading) {
    if (tilesets_ == nullptr || tile.empty()) return {};
    const Node* node = root.child("tileset");
    if (node == nullptr) reading.fail(root, "the template shows a tile, but names no tileset");
    const TilesetUse own = read_tileset_use(*node, reading);
    if (tile.id() < own.first_id) reading.fail(*node, "the template's tile is not in its tileset");

    auto use = std::find_if(tilesets_->begin(), tilesets_->end(), [&](const TilesetUse& other) {
        const Path& file = other.tileset->file;
        return other.tileset == own.tileset ||
               (!file.empty() && identity_of(file) == identity_of(own.tileset->file));
    });
    if (use == tilesets_->end()) {
        const std::uint32_t first_id =
            tilesets_->empty()
                ? 1
                : tilesets_->back().tile(std::max(tilesets_->back().tileset->tile_count, 1)).bits;
        use = tilesets_->insert(use, {first_id, own.tileset});
    }
    const std::uint32_t id = use->first_id + tile.id() - own.first_id;
    if ((id & Tile::flip_mask) != 0) {
        reading.fail(*node, "the map has no tile id left for the template's tile");
    }
    return {id | tile.flips()};
}

}  // namespace libmap::tiled
