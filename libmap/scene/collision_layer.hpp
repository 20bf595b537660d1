#pragma once

#include "libmap/core/text.hpp"
#include "libmap/scene/layer.hpp"

namespace libmap {

/// The name of the layer that blocks cells: `chosen`, or else the usual one.
inline std::string_view collision_layer_name(std::string_view chosen = {}) {
    return trim(chosen).empty() ? "collision" : trim(chosen);
}

/// Whether the layer says what blocks, by its name or its role, and so is no art. What a group of
/// that kind holds is no art either.
inline bool is_collision_layer(const Layer& layer, std::string_view chosen) {
    const Property* role = find_property(layer.properties, "tilewright:role");
    return equal_ignoring_case(trim(layer.name), collision_layer_name(chosen)) ||
           (role != nullptr && role->value == "collision");
}

}  // namespace libmap
