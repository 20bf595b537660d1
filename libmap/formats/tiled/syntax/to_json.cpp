#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"

namespace libmap::tiled {
namespace {

constexpr std::string_view number_attributes =
    " id x y width height gid firstgid rotation opacity tilewidth tileheight tilecount columns "
    "margin spacing offsetx offsety parallaxx parallaxy parallaxoriginx parallaxoriginy skewx "
    "skewy hexsidelength nextlayerid nextobjectid compressionlevel tile tileid duration "
    "probability pixelsize ";
constexpr std::string_view flag_attributes =
    " visible locked infinite repeatx repeaty hflip vflip dflip rotate preferuntransformed wrap "
    "bold italic underline strikeout kerning ";

/// Whether JSON uses that key for what XML says in child elements.
bool stands_for_elements(std::string_view key) {
    return is_listed(key,
                     " image imagewidth imageheight transparentcolor data chunks layers encoding "
                     "compression ellipse point capsule polygon polyline tileproperties ") ||
           is_listed(key, single_elements) ||
           std::any_of(list_names.begin(), list_names.end(),
                       [&](const ListName& list) { return list.key == key; });
}

Json json_array() { return {.kind = Json::Kind::array}; }

Json json_flag(bool value) {
    return {.kind = Json::Kind::boolean, .text = Bytes(value ? "true" : "false")};
}

/// A number if the text is one, else a string.
Json json_number(std::string_view text) {
    if (is_json_number(text)) return {.kind = Json::Kind::number, .text = Bytes(std::string(text))};
    const auto number = parse_number(text);
    return number ? json_number(fmt::format("{}", *number)) : json_string(text);
}

Json json_number(std::int64_t number) { return json_number(std::to_string(number)); }

Json json_flag_or_text(std::string_view text) {
    const auto flag = parse_bool(text);
    return flag ? json_flag(*flag) : json_string(text);
}

Json attribute_to_json(const Node& node, std::string_view name, std::string_view value) {
    if (is_listed(name, number_attributes)) return json_number(value);
    if (is_listed(name, flag_attributes)) return json_flag_or_text(value);
    if (name != "wangid" && !(name == "terrain" && node.name == "tile")) return json_string(value);
    Json list = json_array();
    if (value.empty()) return list;
    for (const std::string_view item : split(value, ','))
        list.add({}, json_number(item.empty() ? "-1" : item));
    // Only a Wang id can be one hexadecimal number.
    if (name != "wangid" || list.items.size() != 1) return list;
    const auto digits = std::strtoull(std::string(value).c_str(), nullptr, 16);
    list.items.clear();
    for (int i = 0; i < 8; ++i)
        list.add({}, json_number(static_cast<std::int64_t>(digits >> (4 * i) & 15)));
    return list;
}

/// The array of that name, which is added if need be.
Json& list_in(Json& object, std::string_view key) {
    for (Json& member : object.items) {
        if (member.key == key) return member;
    }
    return object.add(key, json_array());
}

void add_image(const Node& image, Json& json) {
    json.add("image", json_string(image.get("source")));
    if (const auto* width = image.find("width")) json.add("imagewidth", json_number(*width));
    if (const auto* height = image.find("height")) json.add("imageheight", json_number(*height));
    if (const auto* key = image.find("trans")) {
        json.add("transparentcolor", json_string(key->starts_with('#') ? *key : '#' + *key));
    }
}

Json points_to_json(const Node& shape) {
    Json points = json_array();
    for (const std::string_view pair : split(shape.get("points"), ' ')) {
        const auto numbers = split(pair, ',');
        if (numbers.size() != 2) continue;
        Json& point = points.add({}, {.kind = Json::Kind::object});
        point.add("x", json_number(numbers[0]));
        point.add("y", json_number(numbers[1]));
    }
    return points;
}

/// Games read an infinite layer's extent from these members.
void add_extent(const Node& data, Json& layer) {
    TileRect extent;
    for (const Node& chunk : data.children) {
        const auto number = [&](std::string_view name) {
            // The reader has checked only the chunks of tile layers.
            constexpr double most = 1 << 24;
            return static_cast<int>(
                std::clamp(parse_number(chunk.get(name)).value_or(0), -most, most));
        };
        extent = unite(extent, {number("x"), number("y"), number("width"), number("height")});
    }
    std::erase_if(layer.items,
                  [](const Json& member) { return is_listed(member.key, " width height "); });
    layer.add("startx", json_number(extent.x));
    layer.add("starty", json_number(extent.y));
    layer.add("width", json_number(extent.width));
    layer.add("height", json_number(extent.height));
}

class XmlTranslator {
public:
    XmlTranslator(const Node& root, ObjectFolder fold, Dropped& dropped)
        : infinite_(parse_bool(root.get("infinite")).value_or(false)),
          fold_(std::move(fold)),
          dropped_(dropped) {}

    Json element(const Node& node) {
        Json json{.kind = Json::Kind::object, .source = node.source};
        json.items.reserve(node.attributes.size() + 1);
        const bool has_value = node.name == "property" || node.name == "item";
        for (const Attribute& attribute : node.attributes) {
            if (has_value && attribute.name == "value") continue;
            add_attribute(node, attribute, json);
        }
        if (!has_inherited_values(node)) add_defaults(node, json);
        if (has_value) {
            json.add("value", property_to_json(node));
            return json;
        }
        if (is_layer(node))
            json.add("type", json_string(node.name == "layer" ? "tilelayer" : node.name));
        if (node.name == "text") json.add("text", json_string(node.text.view()));
        if (node.name == "map") list_in(json, "tilesets");
        if (holds_layers(node)) list_in(json, "layers");
        if (node.name == "objectgroup") list_in(json, "objects");
        for (const Node& child : node.children) add_child(node, child, json);
        json.items.shrink_to_fit();
        return json;
    }

private:
    void add_attribute(const Node& node, const Attribute& attribute, Json& json) {
        std::string_view key = attribute.name;
        // In JSON, the type of these says which of them it is.
        const bool names_kind =
            key == "type" && (is_layer(node) || is_listed(node.name, " map tileset template "));
        if (names_kind) key = "class";
        if (stands_for_elements(key) || (names_kind && node.find(key) != nullptr)) {
            dropped_.insert(fmt::format("the attribute {} of <{}>", attribute.name, node.name));
        } else {
            json.add(key, attribute_to_json(node, key, attribute.value));
        }
    }

    static void add_defaults(const Node& node, Json& json) {
        for (const auto& [elements, attribute, value] : default_values) {
            if (!is_listed(node.name, elements) || node.find(attribute) != nullptr) continue;
            if (attribute == "type" && node.find("class") != nullptr) continue;
            json.add(attribute, attribute_to_json(node, attribute, value));
        }
    }

    void add_child(const Node& parent, const Node& child, Json& json) {
        if (child.name == "image") {
            if (is_first(parent, child)) add_image(child, json);
        } else if (child.name == "data" && parent.name == "layer") {
            if (is_first(parent, child)) add_data(child, json);
        } else if (is_listed(child.name, " ellipse point capsule ")) {
            json.add(child.name, json_flag(true));
        } else if (child.name == "polygon" || child.name == "polyline") {
            json.add(child.name, points_to_json(child));
        } else if (is_layer(child) && holds_layers(parent)) {
            list_in(json, "layers").add({}, element(child));
        } else if (parent.name != "template" && add_to_list(child, json)) {
            return;
        } else if (is_listed(child.name, single_elements)) {
            if (is_first(parent, child)) json.add(child.name, element(child));
        } else {
            drop(child);
        }
    }

    /// Of an element that may stand once, readers take the first. Another is noted as dropped.
    bool is_first(const Node& parent, const Node& child) {
        if (parent.child(child.name) == &child) return true;
        dropped_.insert(fmt::format("a second <{}>", child.name));
        return false;
    }

    bool add_to_list(const Node& child, Json& json) {
        for (const ListName& list : list_names) {
            if (child.name != (list.wrapper.empty() ? list.element : list.wrapper)) continue;
            Json& items = list_in(json, list.key);
            if (list.wrapper.empty()) {
                items.add({}, fold_ && child.name == "object" ? fold_(child) : element(child));
                return true;
            }
            for (const Node& item : child.children) {
                if (item.name == list.element) {
                    items.add({}, element(item));
                } else {
                    drop(item);
                }
            }
            return true;
        }
        return false;
    }

    void add_data(const Node& data, Json& layer) {
        const bool base64 = equal_ignoring_case(data.get("encoding"), "base64");
        const auto tiles = [&](const Node& holder) {
            return base64 ? json_string(trim(holder.text.view()))
                          : Json{.kind = Json::Kind::numbers, .text = holder.text};
        };
        if (base64) {
            layer.add("encoding", json_string("base64"));
            layer.add("compression", json_string(data.get("compression")));
        }
        if (data.child("chunk") == nullptr && !(infinite_ && trim(data.text.view()).empty())) {
            layer.add("data", tiles(data));
            return;
        }
        add_extent(data, layer);
        Json& chunks = list_in(layer, "chunks");
        for (const Node& chunk : data.children) {
            if (chunk.name == "chunk") {
                chunks.add({}, element(chunk)).add("data", tiles(chunk));
            } else {
                drop(chunk);
            }
        }
    }

    void drop(const Node& node) {
        dropped_.insert(node.name.empty() ? "comments"
                                          : fmt::format("the element <{}>", node.name));
    }

    bool infinite_;
    ObjectFolder fold_;
    Dropped& dropped_;
};

}  // namespace

Json property_to_json(const Node& property) {
    const std::string_view type = property.get("type");
    if (type == "list") {
        Json items = json_array();
        Dropped ignored;
        for (const Node& item : property.children) {
            if (item.name == "item") items.add({}, element_to_json(item, ignored));
        }
        return items;
    }
    if (type == "class") {
        Json members{.kind = Json::Kind::object};
        const Node* properties = property.child("properties");
        if (properties == nullptr) return members;
        // The keys are views, so the object holds the text that they are of.
        std::string names;
        std::vector<std::size_t> ends;
        for (const Node& member : properties->children) {
            if (member.name != "property") continue;
            members.add({}, property_to_json(member));
            ends.push_back(names.append(json_string(member.get("name")).text.view()).size());
        }
        members.text = Bytes(std::move(names));
        for (std::size_t i = 0, start = 0; i < ends.size(); start = ends[i++]) {
            members.items[i].key = members.text.view().substr(start, ends[i] - start);
        }
        return members;
    }
    const std::string* stated = property.find("value");
    const std::string_view value =
        stated != nullptr ? std::string_view(*stated) : property.text.view();
    if (type == "bool") return json_flag_or_text(value);
    return is_listed(type, " int float object ") ? json_number(value) : json_string(value);
}

Json element_to_json(const Node& element, Dropped& dropped) {
    return XmlTranslator(element, nullptr, dropped).element(element);
}

Json to_json(const Node& root, const ObjectFolder& fold, Dropped& dropped) {
    Json json = XmlTranslator(root, fold, dropped).element(root);
    // First, so that the start of a long file tells what it is.
    Json type = json_string(root.name);
    type.key = "type";
    json.items.insert(json.items.begin(), std::move(type));
    return json;
}

}  // namespace libmap::tiled
