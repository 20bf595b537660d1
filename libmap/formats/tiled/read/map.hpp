#pragma once

#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/syntax/tile_data.hpp"

namespace libmap::tiled {

/// A map as Tiled sees it: a layer for each layer element and an object for each object element,
/// in their order, and no cells, regions, entities or buildings.
Scene read_map(const Node& root, const Reading& reading);

Packing packing_of(const Node& data, const Reading& reading);

/// The tiles that a <chunk> covers, or, given `unchunked`, the plain data of a <layer>.
TileRect area_of(const Node& node, Size unchunked, const Reading& reading);

/// One finding for each layer that uses tiles which no tileset has.
Findings find_unknown_tiles(const Scene& map);

}  // namespace libmap::tiled
