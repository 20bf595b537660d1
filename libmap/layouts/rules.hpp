#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

inline constexpr Rule unlike_layout{
    "unlike-layout", Severity::warning, "A block of a sheet does not look like its layout.",
    "Its tiles do not show the terrain where the layout has it, so a painting may have seams. Try "
    "another layout, give the block's place with --block, or use --layout detect."};

inline constexpr Rule no_plain_ground{
    "no-plain-ground", Severity::note, "A sheet has no plain tile of the ground around a terrain.",
    "That ground is left as no terrain, so paint the terrain on a layer above it. If the sheet "
    "does have the tile, name it with --terrain NAME=TILE."};

inline constexpr Rule unsure_tiles{
    "unsure-tiles", Severity::warning, "The pixels of some tiles do not tell their terrains.",
    "Look at them in Tiled's tileset editor. It helps to name every terrain of the sheet, and to "
    "repeat --terrain NAME=TILE for plain tiles that look different."};

inline constexpr std::array of_layouts{&unlike_layout, &no_plain_ground, &unsure_tiles};

}  // namespace libmap::rules
