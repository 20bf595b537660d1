#include "libmap/formats/tiled/write/writing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"
#include "libmap/formats/tiled/write/inheritance.hpp"

namespace libmap::tiled {
namespace {

void write_property(Node& node, const Property& property, Writing& writing) {
    const auto set_unless_empty = [&](std::string_view name, const std::string& value) {
        if (value.empty()) node.unset(name);
        if (!value.empty()) node.set(name, value);
    };
    node.set("name", property.name);
    set_unless_empty("type", property.type);
    set_unless_empty("propertytype", property.custom_type);

    Node fresh;
    if (property.type == "class" || property.type == "list") {
        const Bytes& text =
            writing.texts.emplace_back(property.value.empty() ? "{}" : property.value);
        property_from_json(parse_json(text, "the property " + property.name), fresh);
    } else {
        const bool path =
            property.type == "file" && !property.value.empty() && !is_url(property.value);
        property_from_json(
            json_string(path ? relative_reference(path_from_utf8(property.value), writing.folder)
                             : property.value),
            fresh);
    }
    if (const std::string* value = fresh.find("value")) {
        node.set("value", *value);
    } else {
        node.unset("value");
    }
    node.children = std::move(fresh.children);
    node.set_text(std::string(fresh.text.view()));
}

bool is_resized(const Shape& before, const Shape& after) {
    return before.width != after.width || before.height != after.height;
}

void update_shape(Node& node, const Shape& before, const Shape& after) {
    update_required(node, "x", before.position.x, after.position.x);
    update_required(node, "y", before.position.y, after.position.y);
    // An instance that states only one side has its template's size.
    const bool both_sides = has_inherited_values(node) && is_resized(before, after);
    update_optional(node, "width", both_sides ? 0 : before.width, after.width);
    update_optional(node, "height", both_sides ? 0 : before.height, after.height);
    update_optional(node, "rotation", before.rotation, after.rotation);
    if (before.kind == after.kind && before.points == after.points) return;

    const std::string_view name = shape_kind_names[static_cast<std::size_t>(after.kind)];
    std::erase_if(node.children, [&](const Node& child) {
        return child.name != name &&
               is_listed(child.name, " point ellipse capsule polygon polyline text ");
    });
    if (name.empty()) return;
    Node& outline = node.child(name) != nullptr ? *node.child(name) : node.add(name);
    if (after.kind != ShapeKind::polygon && after.kind != ShapeKind::polyline) return;
    std::vector<std::string> pairs;
    pairs.reserve(after.points.size());
    for (const PlanePoint point : after.points)
        pairs.push_back(attribute_text(point.x) + ',' + attribute_text(point.y));
    outline.set("points", join(pairs, " "));
}

/// An instance can override what its template says, but not take it back.
bool outgrew_template(const Object& before, const Object& after) {
    const bool has_area = after.shape.width > 0 && after.shape.height > 0;
    const PropertyIndex kept(after.properties);
    return before.shape.kind != after.shape.kind || (after.tile.empty() && !before.tile.empty()) ||
           (after.name.empty() && !before.name.empty()) ||
           (after.type.empty() && !before.type.empty()) ||
           (is_resized(before.shape, after.shape) && !has_area) ||
           std::any_of(before.properties.begin(), before.properties.end(),
                       [&](const Property& old) { return !old.inherited && !kept.find(old.name); });
}

}  // namespace

std::string attribute_text(std::string_view value) { return std::string(value); }

std::string attribute_text(double value) { return fmt::format("{}", value == 0 ? 0 : value); }

std::string attribute_text(Rgba colour) {
    const std::string alpha = colour.a == 255 ? "" : fmt::format("{:02x}", colour.a);
    return fmt::format("#{}{:02x}{:02x}{:02x}", alpha, colour.r, colour.g, colour.b);
}

void update_properties(Node& owner, const Properties& effective_before,
                       const Properties& effective_after, Writing& writing, const Heir& heir) {
    if (effective_before == effective_after) return;
    Properties before = effective_before;
    std::erase_if(before, [](const Property& property) { return property.inherited; });
    const Properties after =
        stated_properties(effective_before, effective_after, heir, writing.source, writing.journal);
    const PropertyIndex in_before(before);
    const PropertyIndex in_after(after);
    const auto is_old = [&](const Property& property) { return in_before.holds(property); };
    if (before.size() == after.size() && std::ranges::all_of(after, is_old) &&
        std::ranges::all_of(before, [&](const Property& old) { return in_after.holds(old); }))
        return;
    for (Node& list : owner.children) {
        if (list.name != "properties") continue;
        std::erase_if(list.children, [&](const Node& node) {
            return node.name == "property" && !in_after.find(node.get("name"));
        });
    }
    if (owner.child("properties") == nullptr)
        owner.children.insert(owner.children.begin(), {.name = "properties"});
    Node& list = *owner.child("properties");
    std::map<std::string, std::size_t> old_nodes;
    for (std::size_t i = 0; i < list.children.size(); ++i) {
        if (list.children[i].name == "property") old_nodes.emplace(list.children[i].get("name"), i);
    }
    for (const Property& property : after) {
        if (is_old(property)) continue;
        const auto old = old_nodes.find(property.name);
        write_property(old != old_nodes.end() ? list.children[old->second] : list.add("property"),
                       property, writing);
    }
    std::erase_if(owner.children, [](const Node& node) {
        return node.name == "properties" && node.children.empty();
    });
}

void update_object(Node& node, const Object& before, const Object& after, Writing& writing) {
    if (node.find("template") != nullptr && outgrew_template(before, after)) {
        node = object_node(after, writing);
        return;
    }
    update_optional(node, "id", before.id, after.id);
    update_optional(node, "name", before.name, after.name);
    update_optional(node, node.find("class") != nullptr ? "class" : "type", before.type,
                    after.type);
    update_optional(node, "gid", before.tile.bits, after.tile.bits);
    update_shape(node, before.shape, after.shape);
    update_optional(node, "visible", before.visible, after.visible, true);
    update_optional(node, "opacity", before.opacity, after.opacity, 1.0);
    const TileInfo* tile =
        writing.tilesets != nullptr ? find_tile(*writing.tilesets, after.tile).info() : nullptr;
    update_properties(node, before.properties, after.properties, writing,
                      {"object", after.type, tile});
}

Node object_node(const Object& object, Writing& writing) {
    Node node{.name = "object"};
    update_object(node, {.shape = {.kind = ShapeKind::rectangle}}, object, writing);
    return node;
}

Node image_node(const Picture& picture, std::string_view label, Writing& writing) {
    Node node{.name = "image"};
    Path file = picture.embedded() ? writing.pictures.plain_file(picture, label) : picture.path();
    // Only the latest versions of Tiled open Aseprite's files.
    if (const std::string kind = extension_of(file); kind == ".aseprite" || kind == ".ase")
        file = writing.pictures.plain_file(picture, label, picture.pixels().bounds());
    node.set("source", relative_reference(file, writing.folder));
    if (const auto key = picture.key())
        node.set("trans", attribute_text(Rgba{key->r, key->g, key->b, 255}).substr(1));
    const Size size = picture.size();
    node.set("width", attribute_text(size.width));
    node.set("height", attribute_text(size.height));
    return node;
}

}  // namespace libmap::tiled
