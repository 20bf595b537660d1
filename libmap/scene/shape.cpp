#include "libmap/scene/shape.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace libmap {
namespace {

/// A shape whose box has more cells than this is not searched for its exact extent.
constexpr std::size_t most_searched = std::size_t{1} << 22;

/// Turns vectors of the plane clockwise on the screen. Quarter turns are exact.
class ScreenTurn {
public:
    ScreenTurn(const Projection& projection, double degrees) : projection_(projection) {
        if (degrees == 0) return;
        sine_ = std::sin(degrees * std::numbers::pi / 180);
        cosine_ = std::cos(degrees * std::numbers::pi / 180);
        if (std::fmod(degrees, 90) == 0) {
            sine_ = std::round(sine_);
            cosine_ = std::round(cosine_);
        }
    }

    PlanePoint operator()(PlanePoint vector) const {
        if (cosine_ == 1) return vector;
        const auto [x, y] = to_pixels(projection_, vector);
        return to_plane(projection_, {x * cosine_ - y * sine_, x * sine_ + y * cosine_});
    }

private:
    Projection projection_;
    double sine_ = 0;
    double cosine_ = 1;
};

struct PlaneBox {
    PlanePoint low;
    PlanePoint high;

    PlanePoint middle() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
};

PlaneBox box_around(const std::vector<PlanePoint>& points) {
    PlaneBox box{points.front(), points.front()};
    for (const PlanePoint point : points) {
        box.low = {std::min(box.low.x, point.x), std::min(box.low.y, point.y)};
        box.high = {std::max(box.high.x, point.x), std::max(box.high.y, point.y)};
    }
    return box;
}

CellRect single_cell(CellPos cell) { return {cell.x, cell.y, 1, 1}; }

/// Covers every cell that the box touches.
CellRect cells_around(const Projection& projection, PlaneBox box) {
    return unite(single_cell(cell_at(projection, box.low)),
                 single_cell(cell_at(projection, box.high)))
        .grown(2 * projection.cells_per_tile);
}

/// Whether `upright_cells` applies.
bool is_upright(const Projection& projection, const Shape& shape) {
    return shape.kind == ShapeKind::point ||
           (shape.kind == ShapeKind::rectangle && shape.rotation == 0 && !is_staggered(projection));
}

/// The cells of a point, or of a rectangle along the grid.
CellRect upright_cells(const Projection& projection, const Shape& shape) {
    if (shape.kind == ShapeKind::point) return single_cell(cell_at(projection, shape.position));
    const auto first_centre_from = [&](PlanePoint point) {
        const CellPos cell = cell_at(projection, point);
        const PlanePoint centre = cell_centre(projection, cell);
        return cell + CellPos{centre.x < point.x ? 1 : 0, centre.y < point.y ? 1 : 0};
    };
    const PlanePoint a = shape.position;
    const PlanePoint b = a + PlanePoint{shape.width, shape.height};
    const PlaneBox box{{std::min(a.x, b.x), std::min(a.y, b.y)},
                       {std::max(a.x, b.x), std::max(a.y, b.y)}};
    const CellPos first = first_centre_from(box.low);
    const CellPos end = first_centre_from(box.high);
    const CellRect cells{first.x, first.y, end.x - first.x, end.y - first.y};
    return cells.empty() ? single_cell(cell_at(projection, box.middle())) : cells;
}

/// Adds a cell that follows all the earlier ones in reading order.
void extend_runs(std::vector<CellRun>& runs, CellPos cell) {
    if (!runs.empty() && runs.back().y == cell.y && runs.back().right >= cell.x) {
        runs.back().right = cell.x + 1;
    } else {
        runs.push_back({cell.y, cell.x, cell.x + 1});
    }
}

/// Whether an ellipse or a capsule contains a point, which is measured from its box's middle.
bool round_shape_holds(const Shape& shape, PlanePoint point) {
    const PlanePoint half{std::abs(shape.width) / 2, std::abs(shape.height) / 2};
    const double least = std::min(half.x, half.y);
    const PlanePoint radius = shape.kind == ShapeKind::capsule ? PlanePoint{least, least} : half;
    const double u = std::max(std::abs(point.x) - (half.x - radius.x), 0.0) / radius.x;
    const double v = std::max(std::abs(point.y) - (half.y - radius.y), 0.0) / radius.y;
    return u * u + v * v <= 1;
}

/// Four quarter circles, with the straight sides between them.
std::vector<PlanePoint> capsule_outline(double width, double height) {
    constexpr int sides_in_quarter = 24;
    const double radius = std::min(std::abs(width), std::abs(height)) / 2;
    const PlanePoint straight{std::abs(width) / 2 - radius, std::abs(height) / 2 - radius};
    std::vector<PlanePoint> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const PlanePoint centre{
            width / 2 + (quarter == 0 || quarter == 3 ? straight.x : -straight.x),
            height / 2 + (quarter < 2 ? straight.y : -straight.y)};
        for (int i = 0; i <= sides_in_quarter; ++i) {
            const double angle = std::numbers::pi / 2 * (quarter + 1.0 * i / sides_in_quarter);
            points.push_back(centre +
                             PlanePoint{radius * std::cos(angle), radius * std::sin(angle)});
        }
    }
    return points;
}

std::vector<CellRun> round_runs(const Projection& projection, const Shape& shape, CellRect area) {
    const ScreenTurn back(projection, -shape.rotation);
    std::vector<CellRun> runs;
    if (shape.width == 0 || shape.height == 0) return runs;
    for (const CellPos cell : area) {
        const PlanePoint local = back(cell_centre(projection, cell) - shape.position);
        if (round_shape_holds(shape, local - PlanePoint{shape.width / 2, shape.height / 2}))
            extend_runs(runs, cell);
    }
    return runs;
}

/// By the even-odd rule. The left and top edges belong to the polygon, the others do not.
std::vector<CellRun> polygon_runs(const Projection& projection,
                                  const std::vector<PlanePoint>& corners, CellRect area) {
    std::vector<CellRun> runs;
    std::vector<double> crossings;
    double level = std::numeric_limits<double>::quiet_NaN();
    for (const CellPos cell : area) {
        const PlanePoint centre = cell_centre(projection, cell);
        if (centre.y != level) {
            level = centre.y;
            crossings.clear();
            PlanePoint from = corners.back();
            for (const PlanePoint to : corners) {
                if ((from.y <= level) != (to.y <= level)) {
                    const double x = from.x + (level - from.y) * (to.x - from.x) / (to.y - from.y);
                    crossings.push_back(std::isnan(x) ? 0 : x);
                }
                from = to;
            }
            std::sort(crossings.begin(), crossings.end());
        }
        const auto passed =
            std::upper_bound(crossings.begin(), crossings.end(), centre.x) - crossings.begin();
        if (passed % 2 == 1) extend_runs(runs, cell);
    }
    return runs;
}

/// Adds the cells of `area` on a line, by halving it until its ends lie in neighbouring cells.
void trace_line(const Projection& projection, PlanePoint from, PlanePoint to, CellRect area,
                int depth, std::vector<CellPos>& cells) {
    const CellPos a = cell_at(projection, from);
    const CellPos b = cell_at(projection, to);
    const CellRect span = unite(single_cell(a), single_cell(b));
    if (intersect(span.grown(2 * projection.cells_per_tile), area).empty()) return;
    constexpr int deepest = 48;
    if (span.area() <= 2 || depth == deepest) {
        for (const CellPos cell : {a, b}) {
            if (area.contains(cell)) cells.push_back(cell);
        }
        return;
    }
    const PlanePoint middle = PlaneBox{from, to}.middle();
    trace_line(projection, from, middle, area, depth + 1, cells);
    trace_line(projection, middle, to, area, depth + 1, cells);
}

std::vector<CellRun> polyline_runs(const Projection& projection,
                                   const std::vector<PlanePoint>& corners, CellRect area) {
    std::vector<CellPos> cells;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        trace_line(projection, corners[i - 1], corners[i], area, 0, cells);
    }
    std::sort(cells.begin(), cells.end());
    std::vector<CellRun> runs;
    for (const CellPos cell : cells) extend_runs(runs, cell);
    return runs;
}

}  // namespace

std::vector<PlanePoint> outline_of(const Projection& projection, const Shape& shape) {
    std::vector<PlanePoint> points;
    if (shape.kind == ShapeKind::rectangle) {
        points = {{0, 0}, {shape.width, 0}, {shape.width, shape.height}, {0, shape.height}};
    } else if (shape.kind == ShapeKind::ellipse) {
        constexpr int sides = 96;
        for (int i = 0; i < sides; ++i) {
            const double angle = 2 * std::numbers::pi * i / sides;
            points.push_back({shape.width * (1 + std::cos(angle)) / 2,
                              shape.height * (1 + std::sin(angle)) / 2});
        }
    } else if (shape.kind == ShapeKind::capsule) {
        points = capsule_outline(shape.width, shape.height);
    } else if (shape.kind != ShapeKind::point) {
        points = shape.points;
    }
    if (points.empty()) points.emplace_back();
    const ScreenTurn turn(projection, shape.rotation);
    for (PlanePoint& point : points) point = shape.position + turn(point);
    return points;
}

std::vector<CellRun> cell_runs(const Projection& projection, const Shape& shape, CellRect clip) {
    std::vector<CellRun> runs;
    if (is_upright(projection, shape)) {
        const CellRect cells = intersect(upright_cells(projection, shape), clip);
        runs.reserve(cells.height);
        for (int y = cells.y; y < cells.bottom(); ++y) runs.push_back({y, cells.x, cells.right()});
        return runs;
    }
    const std::vector<PlanePoint> corners = outline_of(projection, shape);
    const auto within = [&](CellRect area) {
        if (shape.kind == ShapeKind::ellipse || shape.kind == ShapeKind::capsule)
            return round_runs(projection, shape, area);
        return shape.kind == ShapeKind::polyline ? polyline_runs(projection, corners, area)
                                                 : polygon_runs(projection, corners, area);
    };
    const PlaneBox box = box_around(corners);
    const CellRect around = cells_around(projection, box);
    runs = within(intersect(around, clip));
    const CellPos middle = cell_at(projection, box.middle());
    if (runs.empty() && clip.contains(middle) && around.area() <= most_searched &&
        within(around).empty()) {
        extend_runs(runs, middle);
    }
    return runs;
}

CellRect cell_bounds(const Projection& projection, const Shape& shape) {
    if (is_upright(projection, shape)) return upright_cells(projection, shape);
    const CellRect around = cells_around(projection, box_around(outline_of(projection, shape)));
    if (around.area() > most_searched) return around;
    CellRect bounds;
    for (const CellRun run : cell_runs(projection, shape, around)) {
        bounds = unite(bounds, {run.left, run.y, run.right - run.left, 1});
    }
    return bounds.empty() ? around : bounds;
}

Shape shape_of(const Projection& projection, CellRect cells) {
    // An edge runs midway between the centres on its two sides. On a staggered grid those
    // zigzag, so two rows or columns are looked at.
    const int n = projection.cells_per_tile;
    const auto corner = [&](CellPos at) {
        const auto centre = [&](int dx, int dy) {
            return cell_centre(projection, at + CellPos{dx, dy});
        };
        return PlanePoint{(std::max(centre(-1, 0).x, centre(-1, n).x) +
                           std::min(centre(0, 0).x, centre(0, n).x)) /
                              2,
                          (std::max(centre(0, -1).y, centre(n, -1).y) +
                           std::min(centre(0, 0).y, centre(n, 0).y)) /
                              2};
    };
    const PlanePoint start = corner(cells.corner());
    const PlanePoint end = corner({cells.right(), cells.bottom()});
    return {.kind = ShapeKind::rectangle,
            .position = start,
            .width = end.x - start.x,
            .height = end.y - start.y};
}

}  // namespace libmap
