#pragma once

#include <functional>
#include <span>
#include <vector>

#include "libmap/tiling/wang.hpp"

namespace libmap::tiling {

/// Splits tiles into patches: those that touch, at an edge or a corner, and for which `alike`
/// holds. Calls `visit` with each patch, in the order of their first tiles, until it returns false.
void for_each_patch(std::span<const TilePos> tiles, const Lattice& lattice,
                    const std::function<bool(TilePos, TilePos)>& alike,
                    const std::function<bool(std::span<const TilePos>)>& visit);

/// The smallest rectangle around the tiles.
TileRect box_around(std::span<const TilePos> tiles);

}  // namespace libmap::tiling
