#pragma once

#include <vector>

#include "libmap/scene/projection.hpp"

namespace libmap {

/// How a map lies in a picture. Positions in the picture are `PixelPoint`s, in which the centre of
/// the top left pixel is (0.5, 0.5).
struct View {
    Projection projection;
    CellRect cells;  ///< All the map's cells, shown or not.
    PixelRect area;  ///< What is shown, in the map's pixels at full size.
    Size size;       ///< Of the picture.

    /// Pixels of the picture to one of the map. The two differ only by the rounding of `size`.
    double scale_x() const { return static_cast<double>(size.width) / area.width; }
    double scale_y() const { return static_cast<double>(size.height) / area.height; }

    PixelPoint to_picture(PlanePoint point) const;
    PlanePoint to_plane(PixelPoint in_picture) const;
    PixelPoint centre_of(CellPos cell) const;
    /// The cell at a position in the picture; it may lie outside the map.
    CellPos cell_at(PixelPoint in_picture) const;
    /// The corners of a cell in the picture, clockwise.
    std::vector<PixelPoint> corners_of(CellPos cell) const;
    /// The side, in the picture's pixels, of a square as large as a cell.
    double cell_size() const;
    /// A rectangle of the map's cells that holds all those seen in a part of the picture.
    CellRect cells_in(PixelRect part) const;

    friend bool operator==(const View&, const View&) = default;
};

/// Where the centres of cells lie in a picture, as a formula that a game can use: cell (x, y) is at
/// `origin + x × per_x + y × per_y`, plus `odd_x` if x is odd, plus `odd_y` if y is.
struct CellFormula {
    PixelPoint origin;
    PixelPoint per_x;
    PixelPoint per_y;
    PixelPoint odd_x;  ///< Zero, as is `odd_y`, unless the grid is staggered.
    PixelPoint odd_y;
};

/// Exact, except on a staggered grid with several cells to a tile: there it is right to a tile.
CellFormula cell_formula(const View& view);

/// The box around some cells, in the map's pixels.
PixelRect box_of_cells(const Projection& projection, CellRect cells);

}  // namespace libmap
