#pragma once

#include <array>

#include "libmap/meaning/cell_properties.hpp"

// Terrains can say that they are not `walkable`, as water does. Tools that lay terrain block cells
// by that, more finely than a tile's own properties can.

namespace libmap {

/// At which of a tile's corners, in reading order, its art bars the way.
struct Footing {
    std::array<bool, 4> walkers{};
    std::array<bool, 4> fliers{};

    void add(int corner, bool blocks_walking, bool blocks_flying) {
        walkers[corner] |= blocks_walking;
        fliers[corner] |= blocks_flying;
    }

    /// The cell at `offset` in the tile: barred where such corners make up half of what is seen.
    Cell cell(CellPos offset, int cells_per_tile) const;

    friend bool operator==(const Footing&, const Footing&) = default;
};

/// Blocks and opens the cells of a tile whose footing has changed. What is `built` on, and what
/// blocked fliers for another reason, stays blocked.
void change_footing(Scene& scene, TilePos tile, const Footing& before, const Footing& now,
                    const BitGrid& built);

}  // namespace libmap
