#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"

namespace libmap::tiled {
namespace {

Node node_for(const Json& json, std::string_view name) {
    return {.name = name, .line = json.line, .source = json.source};
}

std::string attribute_value(const Json& json) {
    if (json.kind == Json::Kind::boolean) return json.text.view() == "true" ? "1" : "0";
    return json.value();
}

bool is_attribute_name(std::string_view key) {
    const auto letter = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    };
    const auto fits = [&](char c) {
        return letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '.';
    };
    return !key.empty() && letter(key.front()) && std::all_of(key.begin(), key.end(), fits);
}

std::string_view type_of_member(const Json& value) {
    switch (value.kind) {
        case Json::Kind::boolean:
            return "bool";
        case Json::Kind::number:
            return parse_integer(value.text.view()) ? "int" : "float";
        case Json::Kind::object:
            return "class";
        case Json::Kind::array:
            return "list";
        default:
            return "";
    }
}

/// Makes properties of an object's members. Their types are guessed unless `types` has them.
void add_members(const Json& object, const Json* types, Node& properties) {
    const Json none;
    const MemberIndex stated_types(types != nullptr ? *types : none);
    for (const Json& member : object.items) {
        Node& property = properties.children.emplace_back(node_for(member, "property"));
        property.set("name", json_unescape(member.key));
        const Json* stated = stated_types.find(member.key);
        const std::string type =
            stated != nullptr ? stated->value() : std::string(type_of_member(member));
        if (!type.empty() && type != "string") property.set("type", type);
        property_from_json(member, property);
    }
}

/// Moves an attribute to another element, if it is there.
void move_attribute(Node& from, std::string_view name, Node& to, std::string_view new_name) {
    if (!from.get(name).empty()) to.set(new_name, std::string(from.get(name)));
    from.unset(name);
}

void gather_image(Node& node) {
    Node image{.name = "image", .line = node.line};
    move_attribute(node, "image", image, "source");
    move_attribute(node, "transparentcolor", image, "trans");
    move_attribute(node, "imagewidth", image, "width");
    move_attribute(node, "imageheight", image, "height");
    if (image.get("trans").starts_with('#'))
        image.set("trans", std::string(image.get("trans").substr(1)));
    if (!image.get("source").empty()) node.children.insert(node.children.begin(), std::move(image));
}

Bytes tile_text(const Json& data) {
    const bool escaped = data.text.view().find('\\') != std::string_view::npos;
    return escaped ? Bytes(data.value()) : data.text;
}

/// The one of a layer's two members that is of a type which holds no tiles; null if neither is.
const Json* wrong_tile_data(const Json* chunks, const Json* tiles) {
    const bool chunked = chunks != nullptr && chunks->kind != Json::Kind::null;
    if (chunked && chunks->kind != Json::Kind::array) return chunks;
    if (tiles == nullptr || (chunked && tiles->kind == Json::Kind::null)) return nullptr;
    const bool fits = tiles->kind == Json::Kind::numbers || tiles->kind == Json::Kind::string;
    return fits ? nullptr : tiles;
}

std::string point_list(const Json& points) {
    std::vector<std::string> pairs;
    for (const Json& point : points.items) {
        const Json* x = point.find("x");
        const Json* y = point.find("y");
        pairs.push_back((x != nullptr ? x->value() : "") + ',' + (y != nullptr ? y->value() : ""));
    }
    return join(pairs, " ");
}

/// The numbers of a Wang id or of old terrain corners, where -1 is none.
std::string number_list(const Json& numbers) {
    std::vector<std::string> values;
    values.reserve(numbers.items.size());
    for (const Json& number : numbers.items)
        values.push_back(number.value() == "-1" ? "" : number.value());
    return join(values, ",");
}

class JsonTranslator {
public:
    JsonTranslator(bool unfolds, Dropped& dropped) : unfolds_(unfolds), dropped_(dropped) {}

    Node element(const Json& json, std::string_view name) {
        if (json.unfold) return unfolds_ ? element(json.unfold(), name) : node_for(json, name);
        if (const Json* infinite = name == "map" ? json.find("infinite") : nullptr)
            infinite_ = parse_bool(infinite->value()).value_or(false);
        Node node = node_for(json, name);
        node.attributes.reserve(json.items.size());
        const MemberIndex members(json);
        for (const Json& member : json.items) {
            if (!add_member(member, members.find(member.key) == &member, node))
                dropped_.insert("the member \"" + std::string(member.key) + '"');
        }
        if (node.find("image") != nullptr) gather_image(node);
        for (const ListName& list : list_names) add_list(json, list, node);
        if (name == "tileset") add_old_tile_properties(json, node);
        if (name == "layer") add_data(json, node);
        if (const Json* layers = json.find("layers"); layers != nullptr && holds_layers(node))
            add_layers(*layers, node);
        if (!has_inherited_values(node)) remove_defaults(node);
        return node;
    }

private:
    /// Whether the member is understood. Lists and tile data are left for later.
    bool add_member(const Json& member, bool is_first_of_its_key, Node& node) {
        const std::string_view key = member.key;
        if (key == "value" && (node.name == "property" || node.name == "item")) {
            property_from_json(member, node);
        } else if (key == "data" && node.name == "chunk") {
            node.text = tile_text(member);
        } else if (key == "data" && node.name == "layer") {
            return true;
        } else if (member.is_container() || member.kind == Json::Kind::numbers) {
            return add_container(member, node);
        } else if (key == "text" && node.name == "text") {
            node.set_text(member.value());
        } else if (node.name == "object" && is_listed(key, " ellipse point capsule ")) {
            if (member.value() == "true") node.add(key);
        } else if (key != "type" ||
                   !(is_layer(node) || is_listed(node.name, " map tileset template "))) {
            if (!is_attribute_name(key)) return false;
            if (member.kind == Json::Kind::null) return true;
            if (is_first_of_its_key) node.attributes.push_back({key, attribute_value(member)});
            if (!is_first_of_its_key) node.set(key, attribute_value(member));
        }
        return true;
    }

    bool add_container(const Json& member, Node& node) {
        const std::string_view key = member.key;
        if (key == "polygon" || key == "polyline") {
            node.children.emplace_back(node_for(member, key)).set("points", point_list(member));
        } else if (key == "wangid" || key == "terrain") {
            node.set(key, number_list(member));
        } else if (member.kind == Json::Kind::object && is_listed(key, single_elements)) {
            Node child = element(member, key);
            node.children.insert(key == "tileset" ? node.children.begin() : node.children.end(),
                                 std::move(child));
        } else {
            return (key == "layers" && holds_layers(node)) ||
                   is_listed(key, " chunks propertytypes tileproperties tilepropertytypes ") ||
                   std::any_of(list_names.begin(), list_names.end(),
                               [&](const ListName& list) { return list.key == key; });
        }
        return true;
    }

    void add_list(const Json& json, const ListName& list, Node& node) {
        const Json* items = json.find(list.key);
        if (items == nullptr || items->items.empty()) return;
        Node& parent = list.wrapper.empty()
                           ? node
                           : node.children.emplace_back(node_for(*items, list.wrapper));
        // Before Tiled 1.2, properties and tiles were objects, keyed by name and by id.
        const bool keyed = items->kind == Json::Kind::object;
        if (keyed && list.element == "property") {
            add_members(*items, json.find("propertytypes"), parent);
            return;
        }
        parent.children.reserve(parent.children.size() + items->items.size());
        for (const Json& item : items->items) {
            parent.children.push_back(element(item, list.element));
            if (keyed && list.element == "tile")
                parent.children.back().set("id", std::string(item.key));
        }
    }

    static void add_old_tile_properties(const Json& tileset, Node& node) {
        const Json* tiles = tileset.find("tileproperties");
        if (tiles == nullptr) return;
        for (const Json& properties : tiles->items) {
            Node& tile = node.children.emplace_back(node_for(properties, "tile"));
            tile.set("id", std::string(properties.key));
            add_members(properties, nullptr, tile.add("properties"));
        }
    }

    void add_data(const Json& json, Node& layer) {
        Node data{.name = "data", .line = json.line};
        data.set("encoding", "csv");
        move_attribute(layer, "encoding", data, "encoding");
        move_attribute(layer, "compression", data, "compression");
        layer.unset("startx");
        layer.unset("starty");
        const Json* chunks = json.find("chunks");
        const Json* tiles = json.find("data");
        if (const Json* wrong = wrong_tile_data(chunks, tiles)) {
            data.children.push_back(node_for(*wrong, "unknowndata"));
        } else if (chunks != nullptr && !chunks->items.empty()) {
            for (const Json& chunk : chunks->items)
                data.children.push_back(element(chunk, "chunk"));
        } else if (tiles != nullptr && tiles->kind != Json::Kind::null) {
            data.line = tiles->line;
            data.text = tile_text(*tiles);
            // Only a layer of an infinite map can do without tiles.
            if (!infinite_ && trim(data.text.view()).empty())
                data.children.push_back(node_for(*tiles, "unknowndata"));
        }
        layer.children.push_back(std::move(data));
    }

    void add_layers(const Json& layers, Node& parent) {
        for (const Json& layer : layers.items) {
            const Json* type = layer.find("type");
            const std::string kind = type != nullptr ? type->value() : "";
            if (kind == "tilelayer") {
                parent.children.push_back(element(layer, "layer"));
            } else if (is_listed(kind, " objectgroup imagelayer group ")) {
                parent.children.push_back(element(layer, type->text.view()));
            } else {
                parent.children.push_back(node_for(layer, "unknownlayer"));
            }
        }
    }

    static void remove_defaults(Node& node) {
        for (const auto& [elements, attribute, value] : default_values) {
            const std::string* stated = node.find(attribute);
            if (stated != nullptr && *stated == value && is_listed(node.name, elements))
                node.unset(attribute);
        }
    }

    bool unfolds_;
    bool infinite_ = false;
    Dropped& dropped_;
};

}  // namespace

void property_from_json(const Json& value, Node& property) {
    if (value.kind == Json::Kind::array) {
        Dropped ignored;
        for (const Json& item : value.items)
            property.children.push_back(from_json(item, "item", ignored));
    } else if (value.kind == Json::Kind::object) {
        if (!value.items.empty()) add_members(value, nullptr, property.add("properties"));
    } else if (std::string text = value.value();
               text.find('\n') != std::string::npos && !trim(text).empty()) {
        property.set_text(std::move(text));
    } else {
        property.set("value", std::move(text));
    }
}

Node from_json(const Json& root, std::string_view name, Dropped& dropped) {
    return JsonTranslator(true, dropped).element(root, name);
}

Node outline_from_json(const Json& root, std::string_view name) {
    Dropped ignored;
    return JsonTranslator(false, ignored).element(root, name);
}

}  // namespace libmap::tiled
