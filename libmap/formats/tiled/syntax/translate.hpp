#pragma once

#include <array>
#include <functional>
#include <set>
#include <string>

#include "libmap/formats/tiled/syntax/dialect.hpp"
#include "libmap/formats/tiled/syntax/node.hpp"

// Tiled's JSON says what its XML says in other words. Translating here lets one reader and one
// writer serve both.

namespace libmap::tiled {

/// Names what a translation had to leave out.
using Dropped = std::set<std::string>;

/// A JSON map, tileset or template as the element `name`. Values that are defaults are left out.
Node from_json(const Json& root, std::string_view name, Dropped& dropped);

/// The same, but a folded object becomes an element that has nothing but its source.
Node outline_from_json(const Json& root, std::string_view name);

/// Gives the folded value that stands for an <object>.
using ObjectFolder = std::function<Json(const Node&)>;

/// The inverse of `from_json`. Each object has the source of the element that it stands for.
Json to_json(const Node& root, const ObjectFolder& fold, Dropped& dropped);

/// The same for an element within a file, with nothing folded.
Json element_to_json(const Node& element, Dropped& dropped);

/// The value of a <property>, with the members of a class or the items of a list.
Json property_to_json(const Node& property);
void property_from_json(const Json& value, Node& property);

/// Layers elsewhere are not read, so their tile data is unchecked and must not be copied.
inline bool holds_layers(const Node& node) { return node.name == "map" || node.name == "group"; }

/// A JSON array of objects, and the elements that stand for them.
struct ListName {
    std::string_view key;
    std::string_view element;
    std::string_view wrapper;  ///< The element around them; empty if there is none.
};

/// In the order that Tiled's XML reader needs.
inline constexpr std::array<ListName, 11> list_names{{
    {"properties", "property", "properties"},
    {"tilesets", "tileset", ""},
    {"terrains", "terrain", "terraintypes"},
    {"tiles", "tile", ""},
    {"wangsets", "wangset", "wangsets"},
    {"colors", "wangcolor", ""},
    {"cornercolors", "wangcornercolor", ""},
    {"edgecolors", "wangedgecolor", ""},
    {"wangtiles", "wangtile", ""},
    {"animation", "frame", "animation"},
    {"objects", "object", ""},
}};

/// A value that XML leaves out and JSON spells out.
struct DefaultValue {
    std::string_view elements;  ///< With a space on both sides of each.
    std::string_view attribute;
    std::string_view value;
};

inline constexpr std::array<DefaultValue, 14> default_values{{
    {" layer objectgroup imagelayer group object ", "name", ""},
    {" layer objectgroup imagelayer group object ", "visible", "1"},
    {" layer objectgroup imagelayer group ", "opacity", "1"},
    {" layer objectgroup imagelayer group ", "x", "0"},
    {" layer objectgroup imagelayer group ", "y", "0"},
    {" objectgroup ", "draworder", "topdown"},
    {" object ", "type", ""},
    {" object ", "width", "0"},
    {" object ", "height", "0"},
    {" object ", "rotation", "0"},
    {" property ", "type", "string"},
    {" tileset ", "margin", "0"},
    {" tileset ", "spacing", "0"},
    {" map ", "compressionlevel", "-1"},
}};

/// Objects that are elements of the same name.
inline constexpr std::string_view single_elements =
    " tileoffset grid transformations editorsettings chunksize export text objectgroup tileset "
    "object ";

}  // namespace libmap::tiled
