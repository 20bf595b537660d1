#pragma once

#include "libmap/layouts/cut_sheet.hpp"

namespace libmap::layouts {

/// Each spot of the sheet is compared with each of them.
inline constexpr Limit plain_tile_limit{64, "plain tiles"};

/// Reads the Wang ids of a sheet in any order from its pixels, given a plain tile of each terrain.
/// The result is one corner, edge or mixed set, and the sheet stays as it is.
ImportedSheet detect_terrains(const CutSheet& sheet, const SheetOptions& options);

}  // namespace libmap::layouts
