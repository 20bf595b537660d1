#pragma once

#include <span>

#include "libmap/tiling/palette.hpp"

namespace libmap::tiling {

/// A layer as the artist left it, seen through one palette.
struct Painting {
    const Palette& palette;
    const Survey& survey;
    std::span<const TileTerrain> readings;  ///< By the survey's numbers.
    Lattice lattice;

    /// `tile` lies in the survey's `known`, or beside it.
    const TileTerrain& operator[](TilePos tile) const { return readings[survey.numbers[tile]]; }
};

}  // namespace libmap::tiling
