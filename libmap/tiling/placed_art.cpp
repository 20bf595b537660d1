#include "libmap/tiling/placed_art.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace libmap::tiling {

PlacedArt::PlacedArt(const Projection& projection, TileRef tile, std::uint32_t flips)
    : flips_(flips) {
    if (!tile) return;
    try {
        art_ = art_of(tile);
        if (art_.picture && !art_.part.empty()) pixels_ = &art_.picture.pixels();
    } catch (const Error&) {
        pixels_ = nullptr;
    }
    Size size = tile.tileset->scale_to_grid ? projection.tile
                : is_readable()             ? art_.part.size()
                                            : tile.tileset->tile_size;
    if ((flips & Tile::flip_diagonal) != 0) std::swap(size.width, size.height);
    const PixelPos offset = tile.tileset->offset;
    box_ = {offset.x, offset.y + projection.tile.height - size.height, size.width, size.height};
}

Rgba PlacedArt::operator[](PixelPos pixel) const {
    if (!box_.contains(pixel)) return {};
    if (!is_readable()) return {0, 0, 0, 255};
    PixelPos at = pixel - box_.corner();
    Size size = box_.size();
    if ((flips_ & Tile::flip_horizontal) != 0) at.x = size.width - 1 - at.x;
    if ((flips_ & Tile::flip_vertical) != 0) at.y = size.height - 1 - at.y;
    if ((flips_ & Tile::flip_diagonal) != 0) {
        std::swap(at.x, at.y);
        std::swap(size.width, size.height);
    }
    const PixelRect part = art_.part;
    return pixels_->value_or(
        {part.x + static_cast<int>(std::int64_t{at.x} * part.width / size.width),
         part.y + static_cast<int>(std::int64_t{at.y} * part.height / size.height)});
}

PixelPoint point_of_side(const Projection& projection, int side) {
    // In quarters of the tile's box.
    constexpr std::array<PixelPos, 8> square{
        {{2, 0}, {4, 0}, {4, 2}, {4, 4}, {2, 4}, {0, 4}, {0, 2}, {0, 0}}};
    constexpr std::array<PixelPos, 8> diamond{
        {{3, 1}, {4, 2}, {3, 3}, {2, 4}, {1, 3}, {0, 2}, {1, 1}, {2, 0}}};
    const PixelPos at =
        (projection.orientation == Orientation::orthogonal ? square : diamond)[side];
    return {at.x * (projection.tile.width / 4.0), at.y * (projection.tile.height / 4.0)};
}

PixelPos pixel_at(PixelPoint point) {
    return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

}  // namespace libmap::tiling
