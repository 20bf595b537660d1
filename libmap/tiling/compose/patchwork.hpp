#pragma once

#include <cstdint>
#include <functional>

#include "libmap/tiling/palette.hpp"

// All of composing is in integers, so that a tile has the same pixels on every machine.

namespace libmap::tiling {

/// A bit for each corner of a tile, clockwise from the top right, as in `corner_sides`.
using CornerBits = unsigned;
inline constexpr CornerBits all_corners = 15;

constexpr CornerBits corner_bit(int corner) { return 1U << (corner / 2); }
/// The corners that have this terrain.
CornerBits corners_with(const WangId& id, Rank terrain);
/// The id with `top` at these corners, and `ground` at the others.
WangId pair_id(Rank top, Rank ground, CornerBits corners);

/// The four shapes in which a terrain has one side of the tile.
inline constexpr std::array<CornerBits, 4> side_shapes{0b0011, 0b0110, 0b1100, 0b1001};

/// A point of the ground that a tile covers: (0,0) at its top left corner, and (`unit`,`unit`) at
/// its bottom right, along the grid's axes.
struct GroundPoint {
    static constexpr int unit = 1024;

    int u = 0;
    int v = 0;

    static constexpr GroundPoint of_corner(int corner) {
        return {corner < bottom ? unit : 0,
                corner == bottom_left || corner == bottom_right ? unit : 0};
    }
    constexpr bool on_tile() const { return u >= 0 && v >= 0 && u <= unit && v <= unit; }
};

/// From 0 to `unit`: 1 at these corners and 0 at the others, interpolated.
int share_of(CornerBits corners, GroundPoint point);

/// How the pictures of a tileset lie on the ground.
class Footprint {
public:
    Footprint(const Tileset& tileset, const Projection& projection);

    PixelRect picture() const { return picture_; }
    bool diamond() const { return diamond_; }
    GroundPoint point_at(PixelPos pixel) const;
    /// The pixels that a move on the ground comes to.
    PixelPos pixels_of(GroundPoint move) const;

private:
    PixelRect picture_;
    PixelRect box_;  ///< Around the ground, within the picture.
    bool diamond_;
};

template <class T>
using PixelGrid = Grid<T, PixelSpace>;

/// A tile's picture, and what each of its pixels shows.
struct Patchwork {
    static constexpr std::int16_t rim = -1;      ///< An outline, a shadow or a blend.
    static constexpr std::int16_t outside = -2;  ///< The clear corners around a diamond.

    Image pixels;
    PixelGrid<std::int16_t>
        shows;  ///< The rank of a terrain where it lies plain, or one of the above.
};

/// The length of one pixel across in `distances_to`.
inline constexpr int pixel_step = 5;

/// For each pixel, how far on the ground the nearest one that `wanted(shows)` is. The result has a
/// frame of one pixel.
PixelGrid<int> distances_to(const Patchwork& tile, const Footprint& footprint,
                            const std::function<bool(int shows)>& wanted);

/// The sum of the differences of the channels, each weighted by its alpha.
int colour_distance(Rgba a, Rgba b);

/// The average of the pixels that are not clear; clear if all are.
Rgba mean_colour(const Image& image);

/// A weighted sum of colours, premultiplied.
struct ColourSum {
    std::int64_t r = 0;
    std::int64_t g = 0;
    std::int64_t b = 0;
    std::int64_t a = 0;

    void add(Rgba colour, std::int64_t weight);
    Rgba divided_by(std::int64_t weight) const;
};

}  // namespace libmap::tiling
