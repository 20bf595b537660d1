#pragma once

#include <string_view>

#include "libmap/scene/scene.hpp"

// A layer of values, as LDtk has them. It is a tile layer over a tileset of its own, in which a
// tile's number is the value, and its class the value's name.

namespace libmap {

/// Marks such a layer and its tileset. On both, it has the layer's name.
inline constexpr std::string_view int_grid_key = "tilewright:int-grid";

/// Marks the tiles that rules lay for a layer of values, whose name they share.
inline constexpr std::string_view dressing_key = "tilewright:dresses-int-grid";

/// The property by which a reference finds an object, whatever map it is on.
inline constexpr std::string_view unique_id_key = "iid";

/// The `custom_type` of a property that is such a reference: "MAP#ID", or "#ID" on its own map.
inline constexpr std::string_view reference_type = "EntityRef";

bool is_int_grid(const Layer& layer);

/// The tileset of a layer of values; null for any other layer.
const TilesetUse* int_grid_tileset(const Scene& scene, const Layer& layer);

/// The tiles of the values that are defined for the layer, in rising order.
std::vector<Tile> int_grid_tiles(const Scene& scene, const Layer& layer);

}  // namespace libmap
