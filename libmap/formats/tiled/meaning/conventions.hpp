#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "libmap/formats/io.hpp"

// What the layers, objects and properties of a Tiled map stand for in a scene.

namespace libmap::tiled {

namespace keys {
// Of the map.
inline constexpr std::string_view cells_per_tile = "tilewright:cells-per-tile";
inline constexpr std::string_view closed_border = "tilewright:closed-border";
/// Of a layer or tileset that only carries what Tiled has no other place for: one of `roles`.
inline constexpr std::string_view role = "tilewright:role";
}  // namespace keys

namespace roles {
inline constexpr std::string_view collision = "collision";
inline constexpr std::string_view buildings = "buildings";
inline constexpr std::string_view regions = "regions";
}  // namespace roles

/// Empty for a layer or tileset of the user's own.
std::string_view role_of(const Properties& properties);
Property role_property(std::string_view role);

/// Removes the property of that name, in any letter case.
void remove_property(Properties& properties, std::string_view name);

/// What a layer has from itself and from the groups that it is in.
struct LayerSetting {
    PlanePoint offset;
    bool collision = false;  ///< What it holds blocks cells.
};

/// One for each of `all_layers(map.layers)`.
std::vector<LayerSetting> layer_settings(const Scene& map, const LoadOptions& options);

/// Where an object lies on the ground: its shape, unless it shows a tile. Then it is the picture's
/// rectangle or, on an isometric map, where pictures stand upright, the point at its foot.
Shape ground_shape(const Object& object, const Scene& map, PlanePoint layer_offset);

/// For each of `all_layers(now)`, its index among `all_layers(before)`; nothing for a new layer.
std::vector<std::optional<std::size_t>> match_layers(const std::vector<Layer>& before,
                                                     const std::vector<Layer>& now);

/// Adds a layer with this role on top. The reference lasts until the layers change again.
Layer& add_layer_with_role(Scene& map, LayerKind kind, std::string_view role, std::string name);

}  // namespace libmap::tiled
