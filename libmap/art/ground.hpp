#pragma once

#include <optional>

#include "libmap/art/colour.hpp"

namespace libmap::art {

/// The built-in terrains, lowest priority first.
enum class Ground : std::uint8_t { sea, water, sand, grass, dirt, stone };

/// A point of a tile, from 0 to 1 along the grid's x (`u`) and y (`v`).
struct TilePoint {
    double u = 0;
    double v = 0;
};

/// Where a pixel of a tile's box lies; nothing outside the diamond. Diamonds that are laid side by
/// side cover each pixel once.
std::optional<TilePoint> point_in_diamond(PixelPos pixel);

/// Noise with `waves` hills along a tile's side, which goes on smoothly into the next tile.
double tile_noise(std::uint64_t seed, TilePoint point, int waves);

/// The paving stone in which a point lies.
struct Cobble {
    TilePoint home;    ///< On the tile's edge if the stone crosses it, so both tiles agree.
    double shade = 0;  ///< From -1 to 1; the same for the whole stone.
    double joint = 0;  ///< How far the point is from the stone's rim, in stones.
    double slope = 0;  ///< Positive on the side that faces the sun.
};

Cobble cobble_at(TilePoint point);

using Texture = Grid<Colour, PixelSpace>;

/// A plain tile. Variants differ only away from the tile's edges, so any two of them join.
Texture ground_texture(Ground ground, int variant);

}  // namespace libmap::art
