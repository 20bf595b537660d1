#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/tiling/palette.hpp"

namespace libmap::tiling {

/// The terrains of all these sets by rank, so with "no terrain" first. Each set's own order is
/// kept as far as possible, and then the terrains in `priority` trade places.
std::vector<PaletteTerrain> rank_terrains(std::span<const PaletteSet> sets,
                                          std::span<const std::string> priority);

}  // namespace libmap::tiling
