#pragma once

#include <cstdint>
#include <vector>

#include "libmap/scene/projection.hpp"

namespace libmap {

/// A capsule is a rectangle whose two shorter sides are half circles.
enum class ShapeKind : std::uint8_t { point, rectangle, ellipse, polygon, polyline, capsule };

struct Shape {
    ShapeKind kind = ShapeKind::point;
    PlanePoint position;  ///< The top left of a rectangle, or of a round shape's box.
    double width = 0;     ///< Negative in an inverted rectangle, and so is `height`.
    double height = 0;
    double rotation = 0;             ///< Degrees clockwise on the screen, around `position`.
    std::vector<PlanePoint> points;  ///< Of a polygon or polyline, relative to `position`.

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// The cells from `left` up to, but not including, `right` in one row.
struct CellRun {
    int y = 0;
    int left = 0;
    int right = 0;

    friend bool operator==(CellRun, CellRun) = default;
};

/// The cells that a shape holds within `clip`, in reading order. A shape holds the cells whose
/// centres it contains, or else the one at its middle; a polyline, those that it passes through.
/// An inverted rectangle counts as if put right.
std::vector<CellRun> cell_runs(const Projection& projection, const Shape& shape, CellRect clip);

/// The smallest rectangle around all the cells that a shape holds; never empty.
CellRect cell_bounds(const Projection& projection, const Shape& shape);

/// The rectangle that holds just these cells. A size of zero or less stays so.
Shape shape_of(const Projection& projection, CellRect cells);

/// The shape's corners, rotated and placed. A round shape becomes a fine polygon.
std::vector<PlanePoint> outline_of(const Projection& projection, const Shape& shape);

}  // namespace libmap
