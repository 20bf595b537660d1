#include "libmap/render/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "libmap/image/kernels.hpp"

namespace libmap {
namespace {

/// Pixels along one axis, up to but not including `end`.
struct PixelSpan {
    int begin = 0;
    int end = 0;
};

/// The pixels that the range from `low` to `high` touches, of those from `first` on for `count`.
PixelSpan touched(double low, double high, int first, int count) {
    if (!(low <= high)) return {};
    const auto within = [&](double value) {
        return static_cast<int>(std::clamp<double>(value, first, first + count));
    };
    return {within(std::floor(low)), within(std::ceil(high))};
}

PixelSpan columns_touched(const Canvas& canvas, double left, double right) {
    return touched(left, right, canvas.origin.x, canvas.image.bounds().width);
}

PixelSpan rows_touched(const Canvas& canvas, double top, double bottom) {
    return touched(top, bottom, canvas.origin.y, canvas.image.bounds().height);
}

/// `share` is how much of the pixel the mark covers.
void mark_pixel(Canvas& canvas, PixelPos at, Rgba colour, double share) {
    if (!(share > 0)) return;
    colour.a = static_cast<std::uint8_t>(std::lrint(colour.a * std::min(share, 1.0)));
    Rgba& pixel = canvas.image[at - canvas.origin];
    pixel = blend_over(colour, pixel);
}

double length_of(PixelPoint way) { return std::sqrt(way.x * way.x + way.y * way.y); }

/// Where the polygon's edges cross a level line, from the left.
std::vector<double> crossings_at(std::span<const PixelPoint> corners, double y) {
    std::vector<double> crossings;
    PixelPoint from = corners.back();
    for (const PixelPoint to : corners) {
        if ((from.y <= y) != (to.y <= y)) {
            const double x = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
            if (!std::isnan(x)) crossings.push_back(x);
        }
        from = to;
    }
    std::sort(crossings.begin(), crossings.end());
    return crossings;
}

}  // namespace

Rgba blend_over(Rgba top, Rgba under) {
    if (top.a == 0) return under;
    const unsigned shows = under.a * (255U - top.a);
    const unsigned total = top.a * 255U + shows;
    const auto mixed = [&](unsigned upper, unsigned lower) {
        if (under.a == 255) return div255(upper * top.a + lower * (255U - top.a));
        return static_cast<std::uint8_t>((upper * top.a * 255 + lower * shows + total / 2) / total);
    };
    return {mixed(top.r, under.r), mixed(top.g, under.g), mixed(top.b, under.b), div255(total)};
}

void fill_rect(Canvas& canvas, PixelRect rect, Rgba colour) {
    for (const PixelPos at : intersect(rect, canvas.part())) mark_pixel(canvas, at, colour, 1);
}

void fill_polygon(Canvas& canvas, std::span<const PixelPoint> corners, Rgba colour) {
    if (corners.size() < 3) return;
    PixelPoint low = corners.front();
    PixelPoint high = low;
    for (const PixelPoint corner : corners) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
    const PixelSpan rows = rows_touched(canvas, low.y, high.y);
    const PixelSpan columns = columns_touched(canvas, low.x, high.x);
    constexpr int lines_in_row = 4;
    std::vector<double> shares;
    for (int y = rows.begin; y < rows.end && columns.begin < columns.end; ++y) {
        shares.assign(columns.end - columns.begin, 0);
        for (int line = 0; line < lines_in_row; ++line) {
            const auto crossings = crossings_at(corners, y + (line + 0.5) / lines_in_row);
            for (std::size_t i = 1; i < crossings.size(); i += 2) {
                const double left = crossings[i - 1];
                const double right = crossings[i];
                const PixelSpan inside = touched(left, right, columns.begin, int(shares.size()));
                for (int x = inside.begin; x < inside.end; ++x) {
                    shares[x - columns.begin] +=
                        std::min(right, x + 1.0) - std::max<double>(left, x);
                }
            }
        }
        for (int x = columns.begin; x < columns.end; ++x) {
            mark_pixel(canvas, {x, y}, colour, shares[x - columns.begin] / lines_in_row);
        }
    }
}

void draw_dot(Canvas& canvas, PixelPoint centre, double radius, Rgba colour) {
    draw_line(canvas, centre, centre, colour, 2 * radius);
}

void draw_ring(Canvas& canvas, PixelPoint centre, double radius, Rgba colour, double width) {
    const double half = width / 2 + 0.5;
    const double reach = radius + half;
    const PixelSpan rows = rows_touched(canvas, centre.y - reach, centre.y + reach);
    const PixelSpan columns = columns_touched(canvas, centre.x - reach, centre.x + reach);
    for (int y = rows.begin; y < rows.end; ++y) {
        for (int x = columns.begin; x < columns.end; ++x) {
            const double distance = length_of(PixelPoint{x + 0.5, y + 0.5} - centre);
            mark_pixel(canvas, {x, y}, colour, half - std::abs(distance - radius));
        }
    }
}

void draw_line(Canvas& canvas, PixelPoint from, PixelPoint to, Rgba colour, double width) {
    if (to.y < from.y) std::swap(from, to);
    const double reach = width / 2 + 0.5;
    const PixelPoint way = to - from;
    const double square = way.x * way.x + way.y * way.y;
    const PixelSpan rows = rows_touched(canvas, from.y - reach, to.y + reach);
    for (int y = rows.begin; y < rows.end; ++y) {
        // Only the stretch of the line that passes near this row can touch it.
        const auto x_at = [&](double level, double if_level) {
            return from.x +
                   way.x * (way.y > 0 ? std::clamp((level - from.y) / way.y, 0.0, 1.0) : if_level);
        };
        const double enters = x_at(y + 0.5 - reach, 0);
        const double leaves = x_at(y + 0.5 + reach, 1);
        const PixelSpan columns = columns_touched(canvas, std::min(enters, leaves) - reach,
                                                  std::max(enters, leaves) + reach);
        for (int x = columns.begin; x < columns.end; ++x) {
            const PixelPoint at = PixelPoint{x + 0.5, y + 0.5} - from;
            const double along =
                square > 0 ? std::clamp((at.x * way.x + at.y * way.y) / square, 0.0, 1.0) : 0;
            mark_pixel(canvas, {x, y}, colour,
                       reach - length_of({at.x - along * way.x, at.y - along * way.y}));
        }
    }
}

void draw_polyline(Canvas& canvas, std::span<const PixelPoint> points, Rgba colour, double width) {
    if (points.size() == 1) draw_dot(canvas, points[0], width / 2, colour);
    for (std::size_t i = 1; i < points.size(); ++i) {
        draw_line(canvas, points[i - 1], points[i], colour, width);
    }
}

}  // namespace libmap
