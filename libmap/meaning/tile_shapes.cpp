#include "libmap/meaning/tile_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "libmap/scene/anchor.hpp"

namespace libmap {
namespace {

/// How a tile's picture lies on the map.
struct PicturePlace {
    PixelPoint pivot;   ///< On the map.
    PixelPoint corner;  ///< Of the drawn picture, from the pivot and before it is turned.
    PixelPoint size;    ///< As drawn.
    double degrees = 0;
    std::uint32_t flips = 0;

    /// `part` is a point of the picture, in fractions of its size.
    PixelPoint operator()(PixelPoint part) const {
        if ((flips & Tile::flip_diagonal) != 0) std::swap(part.x, part.y);
        if ((flips & Tile::flip_horizontal) != 0) part.x = 1 - part.x;
        if ((flips & Tile::flip_vertical) != 0) part.y = 1 - part.y;
        const auto [x, y] = corner + PixelPoint{part.x * size.x, part.y * size.y};
        const double sine = std::sin(degrees * std::numbers::pi / 180);
        const double cosine = std::cos(degrees * std::numbers::pi / 180);
        return pivot + PixelPoint{x * cosine - y * sine, x * sine + y * cosine};
    }
};

std::vector<Shape> place_shapes(TileRef tile, Size size, const PicturePlace& place,
                                const Projection& projection) {
    // The shapes of an isometric tileset are drawn on one tile of its grid, at the picture's foot.
    const Tileset& tileset = *tile.tileset;
    Projection drawn_on;
    PixelPoint origin;
    if (tileset.isometric_grid) {
        const Size grid = tileset.grid == Size{} ? tileset.tile_size : tileset.grid;
        drawn_on = {.orientation = Orientation::isometric, .tile = grid};
        origin = {grid.width / 2.0, 1.0 * (size.height - grid.height)};
    }
    std::vector<Shape> shapes;
    for (const Shape& shape : tile.info()->collision) {
        Shape& placed = shapes.emplace_back(
            Shape{.kind = shape.kind == ShapeKind::polyline ? shape.kind : ShapeKind::polygon});
        for (const PlanePoint point : outline_of(drawn_on, shape)) {
            const PixelPoint pixel = origin + to_pixels(drawn_on, point);
            placed.points.push_back(
                to_plane(projection, place({pixel.x / size.width, pixel.y / size.height})));
        }
    }
    return shapes;
}

Size nonzero_size_of(TileRef tile) {
    const Size size = pixel_size_of(tile);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

/// By the even-odd rule.
bool encloses(const std::vector<PlanePoint>& corners, PlanePoint point) {
    bool inside = false;
    PlanePoint from = corners.back();
    for (const PlanePoint to : corners) {
        if ((from.y <= point.y) != (to.y <= point.y) &&
            from.x + (point.y - from.y) * (to.x - from.x) / (to.y - from.y) <= point.x)
            inside = !inside;
        from = to;
    }
    return inside;
}

}  // namespace

std::vector<Shape> collision_shapes(const Scene& map, Tile tile, TilePos at) {
    const TileRef found = find_tile(map.tilesets, tile);
    const Size size = nonzero_size_of(found);
    Size drawn = found.tileset->scale_to_grid ? map.projection.tile : size;
    PicturePlace place{.flips = tile.flips()};
    if (map.projection.orientation == Orientation::hexagonal) {
        place.degrees = ((place.flips & Tile::flip_diagonal) != 0 ? 60 : 0) +
                        ((place.flips & Tile::rotate_120) != 0 ? 120 : 0);
        place.flips &= ~Tile::flip_diagonal;
    } else if ((place.flips & Tile::flip_diagonal) != 0) {
        std::swap(drawn.width, drawn.height);
    }
    const PixelRect box = tile_box(map.projection, at);
    const PixelPos offset = found.tileset->offset;
    place.size = {1.0 * drawn.width, 1.0 * drawn.height};
    place.corner = {-place.size.x / 2, -place.size.y / 2};
    place.pivot = {box.x + offset.x + place.size.x / 2, box.bottom() + offset.y - place.size.y / 2};
    return place_shapes(found, size, place, map.projection);
}

std::vector<Shape> collision_shapes(const Scene& map, const Object& object,
                                    PlanePoint layer_offset) {
    const TileRef found = find_tile(map.tilesets, object.tile);
    const Size size = nonzero_size_of(found);
    const PixelPoint anchor = anchor_fraction(found, map.projection);
    const PixelPos offset = found.tileset->offset;
    const Shape& shape = object.shape;
    const PicturePlace place{.pivot = to_pixels(map.projection, shape.position + layer_offset),
                             .corner = {(1.0 * offset.x / size.width - anchor.x) * shape.width,
                                        (1.0 * offset.y / size.height - anchor.y) * shape.height},
                             .size = {shape.width, shape.height},
                             .degrees = shape.rotation,
                             .flips = object.tile.flips()};
    return place_shapes(found, size, place, map.projection);
}

int reach_of_shapes(const Scene& map) {
    double pixels = 0;
    for (const TilesetUse& use : map.tilesets) {
        const Tileset& tileset = *use.tileset;
        const double own = std::max(tileset.tile_size.width, tileset.tile_size.height) +
                           std::hypot(tileset.offset.x, tileset.offset.y);
        for (const auto& [index, info] : tileset.tiles) {
            for (const Shape& shape : info.collision) {
                double far = std::hypot(shape.width, shape.height);
                for (const PlanePoint p : shape.points) far = std::max(far, std::hypot(p.x, p.y));
                pixels =
                    std::max(pixels, own + std::hypot(shape.position.x, shape.position.y) + far);
            }
        }
    }
    // Staggered rows are half a tile apart.
    constexpr double most = 64;
    const int side = std::min(map.projection.tile.width, map.projection.tile.height);
    return static_cast<int>(std::min(std::ceil(2 * pixels / std::max(side, 1)), most));
}

std::vector<CellRun> covered_cells(const Projection& projection, const Shape& shape,
                                   CellRect clip) {
    std::vector<CellRun> runs = cell_runs(projection, shape, clip);
    // A shape that covers no centre is given the one cell at its middle.
    if (runs.size() == 1 && runs[0].right == runs[0].left + 1 &&
        shape.kind != ShapeKind::polyline &&
        !encloses(outline_of(projection, shape),
                  cell_centre(projection, {runs[0].left, runs[0].y})))
        runs.clear();
    return runs;
}

}  // namespace libmap
