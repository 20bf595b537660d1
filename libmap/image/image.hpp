#pragma once

#include <cstdint>

#include "libmap/core/grid.hpp"

namespace libmap {

struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(Rgba, Rgba) = default;
};

/// Pixels with straight (not premultiplied) alpha. The bounds start at (0,0).
using Image = Grid<Rgba, PixelSpace>;

}  // namespace libmap
