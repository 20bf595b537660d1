#pragma once

#include "libmap/scene/projection.hpp"
#include "libmap/scene/tileset.hpp"

// Single pixels of a tile, as a layer shows it. Positions count from the top left of its
// `tile_box`.

namespace libmap::tiling {

class PlacedArt {
public:
    /// Does not throw if the art cannot be read, since joining tiles can do without it.
    PlacedArt(const Projection& projection, TileRef tile, std::uint32_t flips = 0);

    bool is_readable() const { return pixels_ != nullptr; }
    /// It overhangs the tile's own box if the picture is larger, or has an offset.
    PixelRect box() const { return box_; }
    /// Clear outside the box. Within it, art that cannot be read is opaque.
    Rgba operator[](PixelPos pixel) const;

private:
    TileArt art_;
    const Image* pixels_ = nullptr;
    PixelRect box_;
    std::uint32_t flips_;
};

/// Where a side or corner of a tile lies. On any grid but the orthogonal one, a tile is a diamond.
PixelPoint point_of_side(const Projection& projection, int side);

inline PixelPoint centre_of_tile(const Projection& projection) {
    return {projection.tile.width / 2.0, projection.tile.height / 2.0};
}

/// The point that lies this share of the way from one to the other.
inline PixelPoint part_way(PixelPoint from, PixelPoint to, double share) {
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

PixelPos pixel_at(PixelPoint point);

/// Whether more of a pixel is seen than of what lies under it.
constexpr bool is_solid(Rgba pixel) { return pixel.a >= 128; }

}  // namespace libmap::tiling
