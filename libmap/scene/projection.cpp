#include "libmap/scene/projection.hpp"

#include <cmath>
#include <limits>

namespace libmap {
namespace {

/// Far beyond any map, and near enough that the sum of two coordinates fits an int.
constexpr double farthest = 1 << 29;

int saturate(double value) {
    return std::isnan(value) ? 0
                             : static_cast<int>(std::clamp(std::floor(value), -farthest, farthest));
}

/// The measures of a staggered or hexagonal grid, which is a diamond grid if its side is 0.
struct Stagger {
    Size tile;       ///< The stated size, or a pixel off it.
    PixelPos step;   ///< From one column or row to the next.
    PixelPos shift;  ///< Of a shifted column or row.
    bool columns;
    bool even;

    explicit Stagger(const Projection& projection)
        : columns(projection.stagger_x), even(projection.stagger_even) {
        const int side = projection.orientation == Orientation::hexagonal ? projection.hex_side : 0;
        // The two slopes beside a straight side, which may be negative, have equal whole lengths.
        const auto slope = [](int length, int straight) { return (length - straight) / 2; };
        const PixelPos sides = columns ? PixelPos{side, 0} : PixelPos{0, side};
        const PixelPos slopes{slope(projection.tile.width, sides.x),
                              slope(projection.tile.height, sides.y)};
        tile = {std::max(2 * slopes.x + sides.x, 2), std::max(2 * slopes.y + sides.y, 2)};
        step = columns ? PixelPos{std::max(slopes.x + side, 1), tile.height}
                       : PixelPos{tile.width, std::max(slopes.y + side, 1)};
        shift = columns ? PixelPos{0, tile.height / 2} : PixelPos{tile.width / 2, 0};
    }

    PixelPoint corner(TilePos at) const {
        const bool shifted = (((columns ? at.x : at.y) & 1) != 0) != even;
        return {1.0 * at.x * step.x + (shifted ? shift.x : 0),
                1.0 * at.y * step.y + (shifted ? shift.y : 0)};
    }
};

/// A tile's size in plane space.
PlanePoint plane_tile(const Projection& projection) {
    const bool isometric = projection.orientation == Orientation::isometric;
    return {1.0 * (isometric ? projection.tile.height : projection.tile.width),
            1.0 * projection.tile.height};
}

/// How far an oblique grid moves a pixel right for each pixel down, and down for each to the right.
PixelPoint shear_of(const Projection& projection) {
    return {1.0 * projection.skew.x / projection.tile.height,
            1.0 * projection.skew.y / projection.tile.width};
}

/// The top left corner of a tile of an oblique grid.
PixelPoint oblique_corner(const Projection& projection, TilePos at) {
    return {1.0 * at.x * projection.tile.width + 1.0 * at.y * projection.skew.x,
            1.0 * at.y * projection.tile.height + 1.0 * at.x * projection.skew.y};
}

PixelRect oblique_bounds(const Projection& projection, TileRect tiles) {
    PixelRect corners;
    for (const int y : {tiles.y, tiles.bottom()}) {
        for (const int x : {tiles.x, tiles.right()}) {
            const PixelPoint corner = oblique_corner(projection, {x, y});
            corners = unite(corners, {saturate(corner.x), saturate(corner.y), 1, 1});
        }
    }
    return {corners.x, corners.y, corners.width - 1, corners.height - 1};
}

TilePos nearest_staggered_tile(const Projection& projection, PlanePoint point) {
    const Stagger grid(projection);
    // The point lies between the centres of this tile's row and column, and those of the next.
    const TilePos guess{saturate((point.x - grid.tile.width / 2.0) / grid.step.x),
                        saturate((point.y - grid.tile.height / 2.0) / grid.step.y)};
    TilePos nearest = guess;
    double least = std::numeric_limits<double>::infinity();
    for (const TilePos tile : TileRect{guess.x, guess.y, 2, 2}) {
        const PixelPoint corner = grid.corner(tile);
        const double dx = std::abs(point.x - corner.x - grid.tile.width / 2.0);
        const double dy = std::abs(point.y - corner.y - grid.tile.height / 2.0);
        const double distance = projection.orientation == Orientation::hexagonal
                                    ? dx * dx + dy * dy
                                    : dx * grid.tile.height + dy * grid.tile.width;
        if (distance <= least) {
            least = distance;
            nearest = tile;
        }
    }
    return nearest;
}

}  // namespace

TilePos tile_of(const Projection& projection, CellPos cell) {
    const int n = projection.cells_per_tile;
    return {floor_div(cell.x, n), floor_div(cell.y, n)};
}

CellRect cells_of(const Projection& projection, TilePos tile) {
    return cells_of(projection, TileRect{tile.x, tile.y, 1, 1});
}

CellRect cells_of(const Projection& projection, TileRect tiles) {
    const int n = projection.cells_per_tile;
    return {tiles.x * n, tiles.y * n, tiles.width * n, tiles.height * n};
}

PixelRect tile_box(const Projection& projection, TilePos tile) {
    const auto [width, height] = projection.tile;
    PixelPoint corner{1.0 * tile.x * width, 1.0 * tile.y * height};
    if (is_staggered(projection)) {
        corner = Stagger(projection).corner(tile);
    } else if (projection.orientation == Orientation::isometric) {
        corner = {(tile.x - tile.y - 1.0) * width / 2, (1.0 * tile.x + tile.y) * height / 2};
    } else if (projection.orientation == Orientation::oblique) {
        // Pictures are not skewed. They stand on the bottom left corner of their tile.
        corner = oblique_corner(projection, tile) + PixelPoint{1.0 * projection.skew.x, 0};
    } else if (projection.y_up) {
        corner.y = -corner.y - height;
    }
    return {saturate(corner.x), saturate(corner.y), width, height};
}

PixelRect pixel_bounds(const Projection& projection, TileRect tiles) {
    if (tiles.empty()) return {};
    if (projection.orientation == Orientation::oblique) return oblique_bounds(projection, tiles);
    const Size size = is_staggered(projection) ? Stagger(projection).tile : projection.tile;
    // The outermost tiles are at the corners or, on a staggered grid, next to them.
    PixelRect bounds;
    for (const int y : {tiles.y, tiles.y + 1, tiles.bottom() - 2, tiles.bottom() - 1}) {
        for (const int x : {tiles.x, tiles.x + 1, tiles.right() - 2, tiles.right() - 1}) {
            if (!tiles.contains({x, y})) continue;
            const PixelRect box = tile_box(projection, {x, y});
            bounds = unite(bounds, {box.x, box.y, size.width, size.height});
        }
    }
    return bounds;
}

PixelPoint to_pixels(const Projection& projection, PlanePoint point) {
    if (projection.y_up) return {point.x, -point.y};
    if (projection.orientation == Orientation::oblique) {
        const PixelPoint shear = shear_of(projection);
        return {point.x + point.y * shear.x, point.y + point.x * shear.y};
    }
    if (projection.orientation != Orientation::isometric) return {point.x, point.y};
    const auto [width, height] = projection.tile;
    return {(point.x - point.y) * width / (2.0 * height), (point.x + point.y) / 2};
}

PlanePoint to_plane(const Projection& projection, PixelPoint point) {
    if (projection.y_up) return {point.x, -point.y};
    if (projection.orientation == Orientation::oblique) {
        const PixelPoint shear = shear_of(projection);
        const double area = 1 - shear.x * shear.y;
        return {(point.x - point.y * shear.x) / area, (point.y - point.x * shear.y) / area};
    }
    if (projection.orientation != Orientation::isometric) return {point.x, point.y};
    const double across = point.x * projection.tile.height / projection.tile.width;
    return {point.y + across, point.y - across};
}

PlanePoint cell_centre(const Projection& projection, CellPos cell) {
    const int n = projection.cells_per_tile;
    if (!is_staggered(projection)) {
        const PlanePoint tile = plane_tile(projection);
        return {(cell.x + 0.5) * tile.x / n, (cell.y + 0.5) * tile.y / n};
    }
    // The cells of a staggered tile share the middle of its box, which lies inside its outline.
    const Stagger grid(projection);
    const TilePos tile = tile_of(projection, cell);
    const PixelPoint corner = grid.corner(tile);
    return {corner.x + grid.tile.width * (0.25 + (cell.x - tile.x * n + 0.5) / (2 * n)),
            corner.y + grid.tile.height * (0.25 + (cell.y - tile.y * n + 0.5) / (2 * n))};
}

CellPos cell_at(const Projection& projection, PlanePoint point) {
    const int n = projection.cells_per_tile;
    if (!is_staggered(projection)) {
        const PlanePoint tile = plane_tile(projection);
        return {saturate(point.x * n / tile.x), saturate(point.y * n / tile.y)};
    }
    const Stagger grid(projection);
    const TilePos tile = nearest_staggered_tile(projection, point);
    const PixelPoint corner = grid.corner(tile);
    const auto part = [n](double offset, int length) {
        return std::clamp(saturate((offset / length - 0.25) * 2 * n), 0, n - 1);
    };
    return {saturate(1.0 * tile.x * n + part(point.x - corner.x, grid.tile.width)),
            saturate(1.0 * tile.y * n + part(point.y - corner.y, grid.tile.height))};
}

}  // namespace libmap
