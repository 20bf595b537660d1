#include "libmap/render/view.hpp"

#include <algorithm>
#include <cmath>

namespace libmap {
namespace {

PixelPoint in_picture(const View& view, PixelPoint in_map) {
    return {(in_map.x - view.area.x) * view.scale_x(), (in_map.y - view.area.y) * view.scale_y()};
}

/// A hexagon, or a diamond if it has no straight sides.
std::vector<PixelPoint> staggered_corners(const Projection& projection, PixelPoint centre) {
    const bool hexagonal = projection.orientation == Orientation::hexagonal;
    const double side = hexagonal ? projection.hex_side / 2.0 : 0;
    const double x = projection.tile.width / 2.0;
    const double y = projection.tile.height / 2.0;
    std::vector<PixelPoint> corners{{0, -y}, {x, -side}, {x, side},
                                    {0, y},  {-x, side}, {-x, -side}};
    if (projection.stagger_x)
        corners = {{-side, -y}, {side, -y}, {x, 0}, {side, y}, {-side, y}, {-x, 0}};
    for (PixelPoint& corner : corners) corner = corner + centre;
    return corners;
}

/// The corners of a cell in the map's pixels, clockwise.
std::vector<PixelPoint> cell_corners(const Projection& projection, CellPos cell) {
    const PlanePoint centre = cell_centre(projection, cell);
    if (is_staggered(projection) && projection.cells_per_tile == 1) {
        return staggered_corners(projection, to_pixels(projection, centre));
    }
    const PlanePoint side = cell_centre(projection, {1, 1}) - cell_centre(projection, {0, 0});
    const auto corner = [&](double x, double y) {
        return to_pixels(projection, centre + PlanePoint{x * side.x, y * side.y});
    };
    return {corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)};
}

}  // namespace

PixelPoint View::to_picture(PlanePoint point) const {
    return in_picture(*this, to_pixels(projection, point));
}

PlanePoint View::to_plane(PixelPoint in_picture) const {
    return libmap::to_plane(projection,
                            {area.x + in_picture.x / scale_x(), area.y + in_picture.y / scale_y()});
}

PixelPoint View::centre_of(CellPos cell) const { return to_picture(cell_centre(projection, cell)); }

CellPos View::cell_at(PixelPoint in_picture) const {
    return libmap::cell_at(projection, to_plane(in_picture));
}

std::vector<PixelPoint> View::corners_of(CellPos cell) const {
    std::vector<PixelPoint> corners = cell_corners(projection, cell);
    for (PixelPoint& corner : corners) corner = in_picture(*this, corner);
    return corners;
}

double View::cell_size() const {
    const CellFormula formula = cell_formula(*this);
    return std::sqrt(
        std::abs(formula.per_x.x * formula.per_y.y - formula.per_x.y * formula.per_y.x));
}

CellRect View::cells_in(PixelRect part) const {
    CellRect around;
    for (const int y : {part.y, part.bottom()}) {
        for (const int x : {part.x, part.right()}) {
            const CellPos cell = cell_at({double(x), double(y)});
            around = unite(around, {cell.x, cell.y, 1, 1});
        }
    }
    return intersect(around.grown(projection.cells_per_tile), cells);
}

CellFormula cell_formula(const View& view) {
    const int period = 2 * view.projection.cells_per_tile;
    const PixelPoint origin = view.centre_of({0, 0});
    const auto step_to = [&](CellPos cell) {
        const PixelPoint way = view.centre_of(cell) - origin;
        return PixelPoint{way.x / period, way.y / period};
    };
    CellFormula formula{origin, step_to({period, 0}), step_to({0, period}), {}, {}};
    if (is_staggered(view.projection) && view.projection.cells_per_tile == 1) {
        formula.odd_x = view.centre_of({1, 0}) - origin - formula.per_x;
        formula.odd_y = view.centre_of({0, 1}) - origin - formula.per_y;
    }
    return formula;
}

PixelRect box_of_cells(const Projection& projection, CellRect cells) {
    const auto pixel = [](double value) {
        return static_cast<int>(std::clamp(std::round(value), -0x1p28, 0x1p28));
    };
    // The outermost cells are at the corners or, on a staggered grid, a tile from them.
    const int n = projection.cells_per_tile;
    PixelPos low{INT32_MAX, INT32_MAX};
    PixelPos high{INT32_MIN, INT32_MIN};
    for (const int y : {cells.y, cells.y + n, cells.bottom() - 1 - n, cells.bottom() - 1}) {
        for (const int x : {cells.x, cells.x + n, cells.right() - 1 - n, cells.right() - 1}) {
            if (!cells.contains({x, y})) continue;
            for (const PixelPoint corner : cell_corners(projection, {x, y})) {
                low = {std::min(low.x, pixel(corner.x)), std::min(low.y, pixel(corner.y))};
                high = {std::max(high.x, pixel(corner.x)), std::max(high.y, pixel(corner.y))};
            }
        }
    }
    if (cells.empty()) return {};
    return {low.x, low.y, std::max(high.x - low.x, 1), std::max(high.y - low.y, 1)};
}

}  // namespace libmap
