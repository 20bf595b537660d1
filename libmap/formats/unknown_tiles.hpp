#pragma once

#include "libmap/scene/scene.hpp"

namespace libmap {

/// One finding for each layer that uses tiles which no tileset has.
Findings find_unknown_tiles(const Scene& map);

}  // namespace libmap
