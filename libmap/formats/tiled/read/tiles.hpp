#pragma once

#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/syntax/tile_data.hpp"

namespace libmap::tiled {

/// Gives the layers that `read_map` made of `root` their tiles, and fits an infinite map's bounds
/// to them. In a finite map, those of `all_layers` that are `skipped` are left with no grid;
/// an empty list skips none.
void read_tiles(const Node& root, Scene& map, const Reading& reading,
                const std::vector<bool>& skipped);

/// The tiles of one <layer> in a map with those bounds.
TileGrid read_layer_tiles(const Node& layer, TileRect bounds, const Reading& reading);

/// An element's width and height, within the limits.
Size read_size(const Node& node, std::optional<int> width, std::optional<int> height,
               const Reading& reading);

Packing packing_of(const Node& data, const Reading& reading);

/// The tiles that a <chunk> covers, or, given `unchunked`, the plain data of a <layer>.
TileRect area_of(const Node& node, Size unchunked, const Reading& reading);

}  // namespace libmap::tiled
