#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/suggest/map_lookup.hpp"

namespace libmap::suggest {

/// How a value holds a map's name: "warp inn,3,4" has the prefix "warp " and two commas.
struct ValueShape {
    std::string prefix;  ///< As a pattern, in which any number may stand for another.
    std::vector<std::string> separators;  ///< Before each part that follows the name.

    bool is_whole() const { return prefix.empty() && separators.empty(); }

    /// The pattern for such values. The name is the group "map", and the parts that follow get
    /// these names, or none for an empty one. With `strip`, "map" is without folder and extension.
    std::string pattern(std::span<const std::string> names, bool parts_optional, bool strip) const;
};

/// Nothing unless the value, or a part of it, may name a map.
std::optional<ValueShape> shape_of_value(std::string_view value, const MapLookup& lookup);

}  // namespace libmap::suggest
