#pragma once

#include "libmap/scene/scene.hpp"

// Where the collision shapes of a tile lie on the map: wherever its picture is drawn. They are in
// the order of `TileInfo::collision`.

namespace libmap {

/// Those of a tile that lies at `at` on a layer.
std::vector<Shape> collision_shapes(const Scene& map, Tile tile, TilePos at);

/// Those of the tile that an object shows.
std::vector<Shape> collision_shapes(const Scene& map, const Object& object,
                                    PlanePoint layer_offset);

/// How many tiles from its own place a tile's shapes can lie, at most.
int reach_of_shapes(const Scene& map);

/// The cells within `clip` whose centres a shape covers, which may be none. A line covers those
/// that it passes through.
std::vector<CellRun> covered_cells(const Projection& projection, const Shape& shape, CellRect clip);

}  // namespace libmap
