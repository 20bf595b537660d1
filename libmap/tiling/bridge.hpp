#pragma once

#include "libmap/tiling/corners.hpp"

namespace libmap::tiling {

/// The most terrains that a bridge leads through. It also bounds how far a bridge is felt.
inline constexpr int longest_bridge = 6;

/// Where two terrains meet that have no transition, gives the lower one's vertices to the shortest
/// chain of terrains that joins them. Tiles that fit already are left alone.
void bridge_terrains(const Painting& painting, Vertices& vertices);

}  // namespace libmap::tiling
