#pragma once

#include <span>
#include <vector>

#include "libmap/scene/scene.hpp"

// Servers know regions only as rectangles of cells.
namespace libmap::server {

/// Whether the region is a rectangle whose sides run along the cells' sides.
bool is_upright_rectangle(const Projection& projection, const Region& region);

/// At least one rectangle; together they hold just the region's cells, and none twice. An inverted
/// or empty rectangle stays so, so that it is still found after a conversion.
std::vector<CellRect> rectangles_of(const Scene& scene, const Region& region);

/// A shape that holds just the cells of these rectangles, in a server's scene.
Shape shape_of_rectangles(std::span<const CellRect> rectangles);

/// For a scene that came without cells: bounds from (0,0) that reach its regions and entities.
TileRect bounds_of_content(const Scene& scene);

}  // namespace libmap::server
