#pragma once

#include <string_view>
#include <vector>

#include "libmap/scene/conventions.hpp"

// What a layer is to the conventions.

namespace libmap {

/// Marks a layer or tileset that the tools added to hold what an editor has no other place for.
inline constexpr std::string_view role_key = "tilewright:role";

namespace roles {
inline constexpr std::string_view collision = "collision";
inline constexpr std::string_view buildings = "buildings";
inline constexpr std::string_view regions = "regions";
}  // namespace roles

/// One of `roles`; empty for a layer or tileset of the user's own.
std::string_view role_of(const Properties& properties);
Property role_property(std::string_view role);

/// Adds a layer with this role on top. The reference lasts until the layers change again.
Layer& add_layer_with_role(Scene& scene, LayerKind kind, std::string_view role, std::string name);

/// A layer, with what it has from the groups that it is in.
struct LayerView {
    const Layer* layer = nullptr;
    std::vector<std::string_view> names;  ///< The outermost group's first, and its own last.
    PlanePoint offset;
    bool visible = true;
    bool collision = false;  ///< It is one of the built-in entries' collision layers.
    bool dressing = false;   ///< Rules laid its tiles for the layer of values that has its name.
};

/// One for each of `all_layers(scene.layers)`. They last until the layers change.
std::vector<LayerView> layer_views(const Scene& scene);

/// Whether a collision layer that is asked for so is the one of this name.
bool names_layer(std::string_view glob, std::string_view name);

/// Whether the layer, or the group with all that it holds, only says what blocks and so is no art:
/// it is a collision layer, or an entry of `[[cells]]` takes every tile on it and it is named so.
bool is_marker_layer(const Layer& layer, const Conventions& conventions);

/// The names of those layers and groups.
std::vector<std::string> marker_layer_names(const Scene& scene);

/// The tiles that hold any of these cells.
TileRect tiles_under(const Projection& projection, CellRect cells);

/// Removes the property of that name, in any letter case.
void remove_property(Properties& properties, std::string_view name);

/// Where an object lies on the ground: its shape, unless it shows a tile. Then it is the picture's
/// rectangle or, on an isometric map, where pictures stand upright, the point at its foot.
Shape ground_shape(const Object& object, const Scene& scene, PlanePoint layer_offset);

}  // namespace libmap
