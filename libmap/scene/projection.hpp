#pragma once

#include <cstdint>

#include "libmap/core/geometry.hpp"

namespace libmap {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// How a grid of tiles lies on the screen. The conventions are Tiled's.
struct Projection {
    Orientation orientation = Orientation::orthogonal;
    Size tile{32, 32};       ///< Pixels.
    int cells_per_tile = 1;  ///< Along each axis.
    // For staggered and hexagonal grids:
    bool stagger_x = false;     ///< Columns are shifted, not rows.
    bool stagger_even = false;  ///< The even ones are shifted, not the odd.
    int hex_side = 0;           ///< Pixels.
    /// Rows are numbered from the bottom of a picture, so the map's pixels have negative y. Only
    /// for an orthogonal grid.
    bool y_up = false;
    /// Of an oblique grid: each row lies `x` pixels further right, each column `y` further down.
    PixelPos skew;

    friend bool operator==(const Projection&, const Projection&) = default;
};

/// Whether every other row or column is shifted, as on a hexagonal grid too.
constexpr bool is_staggered(const Projection& projection) {
    return projection.orientation == Orientation::staggered ||
           projection.orientation == Orientation::hexagonal;
}

/// Whether the tiles' pictures are upright boxes in rows and columns, however those are skewed.
constexpr bool has_square_tiles(Orientation orientation) {
    return orientation == Orientation::orthogonal || orientation == Orientation::oblique;
}

TilePos tile_of(const Projection& projection, CellPos cell);
CellRect cells_of(const Projection& projection, TilePos tile);
CellRect cells_of(const Projection& projection, TileRect tiles);

// Pixel space: tile (0,0)'s box starts at (0,0), unless the grid shifts it. On an isometric grid
// (0,0) is that tile's top corner, so the left half of the map has negative x.

/// The box around a tile's outline, of the size `projection.tile`.
PixelRect tile_box(const Projection& projection, TilePos tile);
/// The box around all these tiles: the map's own rectangle.
PixelRect pixel_bounds(const Projection& projection, TileRect tiles);

// Plane space is pixel space, except on an isometric or oblique grid, where it runs along the
// grid's axes. An isometric tile measures its pixel height both ways; an oblique one, its pixel
// size. With `y_up`, its y is the opposite of a pixel's.

PixelPoint to_pixels(const Projection& projection, PlanePoint point);
PlanePoint to_plane(const Projection& projection, PixelPoint point);
PlanePoint cell_centre(const Projection& projection, CellPos cell);
/// The cell in which `point` lies.
CellPos cell_at(const Projection& projection, PlanePoint point);

}  // namespace libmap
