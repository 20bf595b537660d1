#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace libmap {

/// A value that a designer attached to something.
struct Property {
    std::string name;
    std::string value;        ///< A `file` is relative to the working directory; a `class` is JSON.
    std::string type;         ///< Empty for text, or bool, int, float, color, file, object, class.
    std::string custom_type;  ///< The name of a project's own enum or class.
    bool inherited = false;   ///< It comes from a class or a tile, and is not written here.

    friend bool operator==(const Property&, const Property&) = default;
};

using Properties = std::vector<Property>;

/// The first property of that name, in any letter case; null if there is none.
const Property* find_property(const Properties& properties, std::string_view name);

/// Whether the property is there and says yes.
bool has_flag(const Properties& properties, std::string_view name);

/// Replaces the property of the same name, or adds it.
void set_property(Properties& properties, Property property);

}  // namespace libmap
