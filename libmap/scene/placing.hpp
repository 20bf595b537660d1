#pragma once

#include "libmap/core/affine.hpp"
#include "libmap/scene/layer.hpp"

namespace libmap {

// Where Tiled draws a tile, and so where its collision shapes lie. Each result takes a point of the
// tile's art, whose size is `art`, to its place.

/// In a tile layer: relative to the top left of the box of the tile's place.
Affine place_in_layer(const Projection& projection, const Tileset& tileset, Tile tile, Size art);

/// As an object: in the map's pixels.
Affine place_as_object(const Projection& projection, const Tileset& tileset, const Object& object,
                       Size art);

}  // namespace libmap
