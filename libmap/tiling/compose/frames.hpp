#pragma once

#include <cstdint>
#include <vector>

#include "libmap/tiling/palette.hpp"

// The pictures that composing starts from, in time and as they are turned.

namespace libmap::tiling {

/// The tile whose still picture an animated one shows at that time; any other is itself.
TileRef frame_at(TileRef tile, std::int64_t milliseconds);

/// Where a pixel of a turned tile comes from.
PixelPos before_turn(PixelPos pixel, std::uint32_t flips, Size size);

/// A tile's still pixels, turned as its flip bits say. Empty if it has none of that size.
Image turned_picture(TileRef tile, std::uint32_t flips, Size size);

/// The times, from 0 on, at which drawn art of the id's terrains changes, and last the time at
/// which all of it repeats. Empty if none is animated. There are at most 64 frames: art that would
/// need more repeats with its longest animation, and beyond that is cut short.
std::vector<std::int64_t> frame_times(const Palette& palette, const WangId& id);

}  // namespace libmap::tiling
