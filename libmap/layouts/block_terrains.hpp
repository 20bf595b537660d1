#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libmap/layouts/blocks.hpp"

// Which terrains the blocks of a sheet show. Blocks share a terrain if their plain tiles are alike.

namespace libmap::layouts {

struct SheetTerrain {
    std::string name;
    std::optional<int> plain;  ///< In the sheet; nothing if it has to be made.
};

struct Block {
    TilePos place;
    std::size_t terrain = 0;            ///< In `BlockTerrains::terrains`.
    std::optional<std::size_t> ground;  ///< Nothing if it is clear, or has no plain tile.
};

struct BlockTerrains {
    std::vector<SheetTerrain> terrains;
    std::vector<Block> blocks;
};

/// Throws an `Error` if the options name a terrain that the blocks do not have.
BlockTerrains find_block_terrains(const CutSheet& sheet, const Layout& layout,
                                  std::span<const TilePos> places, const SheetOptions& options,
                                  Findings& findings);

}  // namespace libmap::layouts
