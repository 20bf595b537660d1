#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/core/geometry.hpp"

namespace libmap {

struct BoxToLayOut {
    PixelRect box;
    std::string group;  ///< Boxes of one group keep their places among each other; empty for none.
};

/// Moves the groups and the other boxes into rows, with gaps between them and the tallest first.
/// The whole starts at (0,0), and is about as wide as a screen is for its height.
std::vector<PixelRect> lay_out(std::span<const BoxToLayOut> boxes);

}  // namespace libmap
