#include "libmap/scene/placing.hpp"

#include <algorithm>

#include "libmap/scene/anchor.hpp"
#include "libmap/scene/projection.hpp"

namespace libmap {
namespace {

/// Fits a tile's art into a box of that extent at (0,0), and turns it about the box's centre.
Affine place_in_box(const Projection& projection, const Tileset& tileset, Tile tile, Size art,
                    PixelPoint extent) {
    PixelPoint scale{extent.x / art.width, extent.y / art.height};
    if (tileset.keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    PixelPoint centre{extent.x / 2 + tileset.offset.x * scale.x,
                      extent.y / 2 + tileset.offset.y * scale.y};
    const auto has = [&](std::uint32_t flip) { return (tile.bits & flip) != 0; };
    const Affine mirror =
        Affine::scaled(has(Tile::flip_horizontal) ? -1 : 1, has(Tile::flip_vertical) ? -1 : 1);

    Affine placing =
        Affine::moved({art.width / -2.0, art.height / -2.0}).then(Affine::scaled(scale.x, scale.y));
    if (projection.orientation == Orientation::hexagonal) {
        const int degrees = (has(Tile::flip_diagonal) ? 60 : 0) + (has(Tile::rotate_120) ? 120 : 0);
        return placing.then(mirror).then(Affine::turned(degrees)).then(Affine::moved(centre));
    }
    if (has(Tile::flip_diagonal)) {
        placing = placing.then({{}, {0, 1}, {1, 0}});
        // The sides swap, and the bottom left corner stays.
        const double shift = (extent.y - extent.x) / 2;
        centre = centre + PixelPoint{shift, shift};
    }
    return placing.then(mirror).then(Affine::moved(centre));
}

}  // namespace

Affine place_in_layer(const Projection& projection, const Tileset& tileset, Tile tile, Size art) {
    const Size size = tileset.scale_to_grid ? projection.tile : art;
    // A staggered grid may round the height of its tiles.
    const int bottom = is_staggered(projection) ? pixel_bounds(projection, {0, 0, 1, 1}).height
                                                : projection.tile.height;
    return place_in_box(projection, tileset, tile, art, {double(size.width), double(size.height)})
        .then(Affine::moved({0, double(bottom - size.height)}));
}

Affine place_as_object(const Projection& projection, const Tileset& tileset, const Object& object,
                       Size art) {
    const Shape& shape = object.shape;
    const PixelPoint extent{shape.width != 0 ? shape.width : art.width,
                            shape.height != 0 ? shape.height : art.height};
    const PixelPoint anchor = anchor_fraction({&tileset}, projection);
    return place_in_box(projection, tileset, object.tile, art, extent)
        .then(Affine::moved({-anchor.x * extent.x, -anchor.y * extent.y}))
        .then(Affine::turned(shape.rotation))
        .then(Affine::moved(to_pixels(projection, shape.position)));
}

}  // namespace libmap
