#include "libmap/meaning/tile_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "libmap/scene/anchor.hpp"
#include "libmap/scene/placing.hpp"

namespace libmap {
namespace {

/// `place` takes the pixels of the tile's picture, which is of that `size`, to the map's.
std::vector<Shape> place_shapes(TileRef tile, Size size, const Affine& place,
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
            placed.points.push_back(
                to_plane(projection, place(origin + to_pixels(drawn_on, point))));
        }
    }
    return shapes;
}

Size nonzero_size_of(TileRef tile) {
    const Size size = pixel_size_of(tile);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

/// How far from the bottom left of its box a tile's shapes can lie, however it is turned.
double reach_in_pixels(TileRef tile, const Projection& grid) {
    const Tileset& tileset = *tile.tileset;
    const Size art = nonzero_size_of(tile);
    double furthest = 0;
    for (const Shape& shape : tile.info()->collision) {
        double far = std::hypot(shape.width, shape.height);
        for (const PlanePoint p : shape.points) far = std::max(far, std::hypot(p.x, p.y));
        furthest = std::max(furthest, std::hypot(shape.position.x, shape.position.y) + far);
    }
    if (tileset.isometric_grid) {
        const Size ground = tileset.grid == Size{} ? tileset.tile_size : tileset.grid;
        const double stretch = std::max(1.0, 1.0 * ground.width / std::max(ground.height, 1));
        furthest = furthest * stretch + std::hypot(ground.width, ground.height);
    }
    const double scale = tileset.scale_to_grid ? std::max(1.0 * grid.tile.width / art.width,
                                                          1.0 * grid.tile.height / art.height)
                                               : 1;
    return scale * (std::hypot(art.width, art.height) +
                    std::hypot(tileset.offset.x, tileset.offset.y) + furthest);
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
    const PixelRect box = tile_box(map.projection, at);
    const Affine place = place_in_layer(map.projection, *found.tileset, tile, size)
                             .then(Affine::moved({1.0 * box.x, 1.0 * box.y}));
    return place_shapes(found, size, place, map.projection);
}

std::vector<Shape> collision_shapes(const Scene& map, const Object& object,
                                    PlanePoint layer_offset) {
    const TileRef found = find_tile(map.tilesets, object.tile);
    const Size size = nonzero_size_of(found);
    const Affine place = place_as_object(map.projection, *found.tileset, object, size)
                             .then(Affine::moved(to_pixels(map.projection, layer_offset)));
    return place_shapes(found, size, place, map.projection);
}

int reach_of_shapes(const Scene& map) {
    const Projection& grid = map.projection;
    double pixels = 0;
    for (const TilesetUse& use : map.tilesets) {
        for (const auto& [index, info] : use.tileset->tiles) {
            if (!info.collision.empty())
                pixels = std::max(pixels, reach_in_pixels({use.tileset.get(), index}, grid));
        }
    }
    if (pixels == 0) return 0;
    constexpr int most = 64;
    const PixelRect box = tile_box(grid, {});
    int reach = 0;
    for (const double y : {box.bottom() - pixels, box.bottom() + pixels}) {
        for (const double x : {box.x - pixels, box.x + pixels}) {
            const TilePos tile = tile_of(grid, cell_at(grid, to_plane(grid, {x, y})));
            reach = std::max({reach, std::abs(tile.x) + 1, std::abs(tile.y) + 1});
        }
    }
    return std::min(reach, most);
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
