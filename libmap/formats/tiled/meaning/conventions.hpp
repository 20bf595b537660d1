#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "libmap/formats/io.hpp"
#include "libmap/meaning/layers.hpp"

// What the layers, objects and properties of a Tiled map stand for in a scene.

namespace libmap::tiled {

namespace keys {
// Of the map.
inline constexpr std::string_view cells_per_tile = "tilewright:cells-per-tile";
inline constexpr std::string_view closed_border = "tilewright:closed-border";
}  // namespace keys

/// Removes the property of that name, in any letter case.
void remove_property(Properties& properties, std::string_view name);

/// What a layer has from itself and from the groups that it is in.
struct LayerSetting {
    PlanePoint offset;
    bool collision = false;  ///< What it holds blocks cells.
};

/// One for each of `all_layers(map.layers)`.
std::vector<LayerSetting> layer_settings(const Scene& map, const LoadOptions& options);

/// For each of `all_layers(now)`, its index among `all_layers(before)`; nothing for a new layer.
std::vector<std::optional<std::size_t>> match_layers(const std::vector<Layer>& before,
                                                     const std::vector<Layer>& now);

}  // namespace libmap::tiled
