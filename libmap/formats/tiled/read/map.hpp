#pragma once

#include "libmap/formats/tiled/read/reading.hpp"

namespace libmap::tiled {

/// A map as Tiled sees it: a layer for each layer element and an object for each object element,
/// in their order, and no cells, regions, entities or buildings. Tiles are left to `read_tiles`.
Scene read_map(const Node& root, const Reading& reading);

}  // namespace libmap::tiled
