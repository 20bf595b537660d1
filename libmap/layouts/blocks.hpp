#pragma once

#include <optional>
#include <vector>

#include "libmap/layouts/cut_sheet.hpp"
#include "libmap/layouts/layout.hpp"

// Where the blocks of a layout lie in a sheet.

namespace libmap::layouts {

/// The colours that a block shows where its layout has the terrain, and where it has the ground.
struct BlockColours {
    std::array<Rgba, 8> terrain;  ///< By the positions of a `WangId`.
    std::array<Rgba, 8> ground;
    std::array<Rgba, 8> notch;  ///< In a blob: a corner of ground between two joined sides.

    /// Of the layout's kind: the positions at which a tile is more like the terrain.
    Mask mask_of(const Swatches& tile, TerrainKind kind) const;
};

BlockColours colours_of_block(const CutSheet& sheet, const Layout& layout, TilePos block);

/// The places, in reading order, whose pixels show a block. Always none for a layout that is made
/// from quarters, whose few tiles tell too little.
std::vector<TilePos> search_blocks(const CutSheet& sheet, const Layout& layout, int frames = 1);

/// The blocks that the options give; or else those that fill the sheet, if its size is a multiple
/// of theirs; or else those that a search finds. Throws an `Error` if there are none.
std::vector<TilePos> choose_blocks(const CutSheet& sheet, const Layout& layout,
                                   const SheetOptions& options, Findings& findings);

}  // namespace libmap::layouts
