#pragma once

#include <functional>

#include "libmap/layouts/cut_sheet.hpp"
#include "libmap/layouts/layout.hpp"

// The tiles that a layout lacks, put together from parts of those that it has. No pixel is blended,
// so pixel art keeps its palette.

namespace libmap::layouts {

/// The tile of a blob, from a block of a layout that has `Quarters`.
Image blob_from_quarters(const CutSheet& sheet, const Layout& layout, TilePos block, Mask mask);

using TileOfMask = std::function<const Image&(Mask)>;

/// The plain tile, from the far quarter of each inner corner.
Image plain_from_quarters(const TileOfMask& tile_of, TerrainKind kind);

/// The tile of a corner set that has its terrain at two opposite corners.
Image diagonal_from_halves(const TileOfMask& tile_of, Mask mask);

}  // namespace libmap::layouts
