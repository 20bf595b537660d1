#include "libmap/formats/tiled/read/reading.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/tiled/read/inheritance.hpp"
#include "libmap/formats/tiled/syntax/base64.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/image/hex_colour.hpp"

namespace libmap::tiled {
namespace {

std::string wrong_value(const Node& node, std::string_view name, std::string_view wanted) {
    return fmt::format("the {}'s {} is \"{}\", not {}", node.name, name,
                       node.get(name).substr(0, 60), wanted);
}

std::string property_value(const Node& property, const Path& folder) {
    const std::string_view type = property.get("type");
    std::string value;
    if (type == "class" || type == "list") {
        print_json(property_to_json(property), "", value);
        return value;
    }
    const std::string* stated = property.find("value");
    value = stated != nullptr ? std::string_view(*stated) : property.text.view();
    return type == "file" && !value.empty() && !is_url(value) ? utf8(resolve_path(folder, value))
                                                              : value;
}

Picture picture_in_file(const Node& image, std::optional<Rgba> key, const Reading& reading) {
    const std::string_view reference = image.get("source");
    const Place place = reading.place(image);
    const std::optional<Path> found = find_asset(reading.folder, reference, place, reading.journal);
    if (!found) {
        reading.flaws.push_back(
            make_finding(rules::missing_file, place,
                         fmt::format("the picture \"{}\" does not exist", reference)));
        reading.flaws.back().severity = Severity::note;
    }
    return shared_picture(found ? *found : resolve_path(reading.folder, reference), key,
                          reading.options);
}

}  // namespace

Reading Reading::of_file(const Path& other) const {
    return {utf8(other), other.parent_path(), options, journal, flaws, project, classes};
}

void Reading::fail(const Node& node, const std::string& cause) const {
    throw Error(place(node), cause);
}

int Reading::integer(const Node& node, std::string_view name, std::optional<int> fallback,
                     Range range) const {
    const std::string_view text = node.get(name);
    if (text.empty()) {
        if (!fallback) fail(node, fmt::format("the {} has no {}", node.name, name));
        return *fallback;
    }
    const auto value = parse_number(text);
    if (!value || *value != std::floor(*value))
        fail(node, wrong_value(node, name, "a whole number"));
    if (*value < range.low || *value > range.high) {
        fail(node, wrong_value(node, name, fmt::format("from {} to {}", range.low, range.high)));
    }
    return static_cast<int>(*value);
}

double Reading::number(const Node& node, std::string_view name, double fallback) const {
    if (node.get(name).empty()) return fallback;
    const auto value = parse_coordinate(node.get(name));
    if (!value) fail(node, wrong_value(node, name, "a usable number"));
    return *value;
}

bool Reading::flag(const Node& node, std::string_view name, bool fallback) const {
    if (node.get(name).empty()) return fallback;
    const auto value = parse_bool(node.get(name));
    if (!value) fail(node, wrong_value(node, name, "0 or 1"));
    return *value;
}

std::optional<Rgba> Reading::colour(const Node& node, std::string_view name) const {
    std::string text(trim(node.get(name)));
    if (!text.starts_with('#')) text.insert(text.begin(), '#');
    if (text == "#") return std::nullopt;
    if (text.size() == 4) text = {'#', text[1], text[1], text[2], text[2], text[3], text[3]};
    const std::optional<Rgba> value = parse_hex_colour(text);
    if (!value) fail(node, wrong_value(node, name, "#RRGGBB or #AARRGGBB"));
    return value;
}

std::size_t Reading::choice(const Node& node, std::string_view name,
                            std::span<const std::string_view> names, std::size_t fallback) const {
    const std::string_view value = trim(node.get(name));
    if (value.empty()) return fallback;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (equal_ignoring_case(value, names[i])) return i;
    }
    const std::vector<std::string> known(names.begin(), names.end());
    fail(node, wrong_value(node, name, "one of " + join(known, ", ")));
}

Path Reading::required_file(const Node& node, std::string_view name, std::string_view what) const {
    const std::optional<Path> found = find_asset(folder, node.get(name), place(node), journal);
    if (!found) {
        fail(node, fmt::format("the {} \"{}\" does not exist", what,
                               utf8(resolve_path(folder, node.get(name)))));
    }
    return *found;
}

Picture Reading::picture(const Node& owner) const {
    const Node* image = owner.child("image");
    if (image == nullptr) return {};
    std::optional<Rgba> key = colour(*image, "trans");
    if (!image->get("source").empty()) return picture_in_file(*image, key, *this);
    const Node* data = image->child("data");
    if (data == nullptr) return {};
    const std::optional<std::string> bytes = decode_base64(data->text.view());
    if (!bytes) fail(*data, "the embedded picture is not base64");
    Image pixels = decode_image(*bytes, file);
    for (Rgba& pixel : pixels.values()) {
        if (key && pixel.r == key->r && pixel.g == key->g && pixel.b == key->b) pixel = {};
    }
    return Picture::embed(std::move(pixels));
}

Properties Reading::properties(const Node& owner) const {
    Properties properties;
    for (const Node& list : owner.children) {
        if (list.name != "properties") continue;
        properties.reserve(list.children.size());
        for (const Node& node : list.children) {
            if (node.name != "property") continue;
            const std::string_view type = node.get("type");
            properties.push_back({.name = std::string(node.get("name")),
                                  .value = property_value(node, folder),
                                  .type = std::string(type == "string" ? "" : type),
                                  .custom_type = std::string(node.get("propertytype"))});
        }
    }
    return properties;
}

Properties Reading::effective_properties(const Node& owner, std::string_view use) const {
    return with_inherited(properties(owner), {use, owner.get("class")}, *this);
}

std::string_view class_of(const Node& node) {
    return node.get("class").empty() ? node.get("type") : node.get("class");
}

bool is_url(std::string_view reference) {
    return reference.starts_with(":/") || reference.starts_with("qrc:") ||
           reference.starts_with("ext:") || reference.find("://") != std::string_view::npos;
}

std::optional<double> parse_coordinate(std::string_view text) {
    const auto value = parse_number(text);
    return value && std::abs(*value) <= 1e12 ? value : std::nullopt;
}

}  // namespace libmap::tiled
