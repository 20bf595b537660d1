#pragma once

#include <string_view>
#include <vector>

#include "libmap/tiling/palette.hpp"

namespace libmap::tiling {

enum class PairState : std::uint8_t {
    drawn,       ///< Every tile is there, except perhaps the diagonals, which are composed.
    composed,    ///< What is missing can be made.
    impossible,  ///< Some painting of the two will have a seam.
};

std::string_view name_of(PairState coverage);

/// How well a palette's tiles join two of its terrains.
struct PairCoverage {
    Rank lower = 0;
    Rank upper = 0;
    PairState coverage = PairState::drawn;
    int needed = 0;  ///< The shapes of the one on the other: 14 corners, 15 edges or 46 blobs.
    std::vector<WangId> missing;
};

/// Every two terrains, and each terrain with none if some tile shows that. Reads the plain tiles'
/// pictures only where shapes are missing.
std::vector<PairCoverage> pair_coverage(const Palette& palette);

}  // namespace libmap::tiling
