#pragma once

#include "libmap/tiling/compose/segment.hpp"

namespace libmap::tiling {

// Numbers by which the composer chooses between the ways to make a tile.

/// How much a rim stands out from both its terrains: 16 times the mean colour distance over the
/// tile.
int rim_contrast(const Patchwork& pair, const PlainLook& a, const PlainLook& b);

/// How much the rims of one terrain differ on two grounds, in the same unit.
int rim_mismatch(const Patchwork& on_a, const PlainLook& a, const Patchwork& on_b,
                 const PlainLook& b);

/// The pixels in which neither tile shows `terrain` plain: there one of them has to give way.
std::size_t contested(const Patchwork& a, const Patchwork& b, Rank terrain);

}  // namespace libmap::tiling
