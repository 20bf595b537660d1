#include <algorithm>
#include <cmath>

#include "libmap/render/canvas.hpp"
#include "libmap/render/sprite.hpp"

namespace libmap {
namespace {

/// The colours of cells by position in the picture. It remembers the last cell's.
class CellSampler {
public:
    CellSampler(const View& view, const std::function<Rgba(CellPos)>& colour_of)
        : view_(view), colour_of_(colour_of), straight_(!is_staggered(view.projection)) {
        const CellFormula formula = cell_formula(view);
        const Affine to_picture{formula.origin, formula.per_x, formula.per_y};
        to_cells_ =
            to_picture.inverse().then(Affine::moved({0.5 - view.cells.x, 0.5 - view.cells.y}));
    }

    Rgba at(PixelPoint point) {
        CellPos cell;
        if (straight_) {
            const PixelPoint from_corner = to_cells_(point);
            if (from_corner.x < 0 || from_corner.x >= view_.cells.width) return {};
            if (from_corner.y < 0 || from_corner.y >= view_.cells.height) return {};
            cell = view_.cells.corner() + CellPos{int(from_corner.x), int(from_corner.y)};
        } else {
            cell = view_.cell_at(point);
            if (!view_.cells.contains(cell)) return {};
        }
        if (cell != last_) colour_ = colour_of_(last_ = cell);
        return colour_;
    }

    /// The average over `samples` × `samples` places in a pixel.
    Rgba over(PixelPos pixel, int samples) {
        const double step = 1.0 / samples;
        unsigned red = 0;
        unsigned green = 0;
        unsigned blue = 0;
        unsigned alpha = 0;
        for (const PixelPos i : PixelRect{0, 0, samples, samples}) {
            const Rgba colour = at({pixel.x + (i.x + 0.5) * step, pixel.y + (i.y + 0.5) * step});
            red += colour.r * colour.a;
            green += colour.g * colour.a;
            blue += colour.b * colour.a;
            alpha += colour.a;
        }
        if (alpha == 0) return {};
        const auto mean = [](unsigned sum, unsigned count) {
            return static_cast<std::uint8_t>((sum + count / 2) / count);
        };
        return {mean(red, alpha), mean(green, alpha), mean(blue, alpha),
                mean(alpha, samples * samples)};
    }

private:
    const View& view_;
    const std::function<Rgba(CellPos)>& colour_of_;
    bool straight_;
    Affine to_cells_;  ///< From the corner of the map's cells.
    CellPos last_{INT32_MIN, INT32_MIN};
    Rgba colour_;
};

std::vector<PixelPoint> shape_in_picture(const View& view, const Shape& shape) {
    std::vector<PixelPoint> points;
    for (const PlanePoint point : outline_of(view.projection, shape)) {
        points.push_back(view.to_picture(point));
    }
    return points;
}

/// Upright and level sides are moved onto the pixels that they pass, to be sharp.
void draw_loop(Canvas& canvas, std::vector<PixelPoint> corners, Rgba colour, double width) {
    const bool sharp =
        corners.size() == 4 && corners[0].y == corners[1].y && corners[1].x == corners[2].x;
    for (PixelPoint& corner : corners) {
        if (!sharp) break;
        corner = {std::round(corner.x - width / 2) + width / 2,
                  std::round(corner.y - width / 2) + width / 2};
    }
    corners.push_back(corners.front());
    draw_polyline(canvas, corners, colour, width);
}

}  // namespace

void tint_cells(Canvas& canvas, const std::function<Rgba(CellPos)>& colour_of) {
    const double cell_size = canvas.view.cell_size();
    const int samples =
        cell_size >= 8 ? 1 : static_cast<int>(std::clamp(std::ceil(2 / cell_size), 2.0, 8.0));
    CellSampler sampler(canvas.view, colour_of);
    for (const PixelPos at : canvas.part()) {
        const Rgba colour =
            samples == 1 ? sampler.at({at.x + 0.5, at.y + 0.5}) : sampler.over(at, samples);
        if (colour.a == 0) continue;
        Rgba& pixel = canvas.image[at - canvas.origin];
        pixel = colour.a == 255 ? colour : blend_over(colour, pixel);
    }
}

void fill_cell(Canvas& canvas, CellPos cell, Rgba colour) {
    fill_polygon(canvas, canvas.view.corners_of(cell), colour);
}

void outline_cell(Canvas& canvas, CellPos cell, Rgba colour, double width) {
    draw_loop(canvas, canvas.view.corners_of(cell), colour, width);
}

void draw_route(Canvas& canvas, std::span<const CellPos> cells, Rgba colour, double width) {
    std::vector<PixelPoint> points;
    points.reserve(cells.size());
    for (const CellPos cell : cells) points.push_back(canvas.view.centre_of(cell));
    draw_polyline(canvas, points, colour, width);
}

void fill_shape(Canvas& canvas, const Shape& shape, Rgba colour) {
    if (shape.kind == ShapeKind::polyline) return;
    fill_polygon(canvas, shape_in_picture(canvas.view, shape), colour);
}

void outline_shape(Canvas& canvas, const Shape& shape, Rgba colour, double width) {
    std::vector<PixelPoint> points = shape_in_picture(canvas.view, shape);
    if (std::count(points.begin(), points.end(), points.front()) == std::ssize(points)) {
        draw_ring(canvas, points.front(), std::max(3.0, canvas.view.cell_size() / 3), colour,
                  width);
    } else if (shape.kind == ShapeKind::polyline) {
        draw_polyline(canvas, points, colour, width);
    } else {
        draw_loop(canvas, std::move(points), colour, width);
    }
}

}  // namespace libmap
