#pragma once

#include <array>
#include <optional>
#include <string>

#include "libmap/core/geometry.hpp"
#include "libmap/scene/conventions.hpp"

// What art says about walking and flying over it: the same for loading, painting and generating.

namespace libmap {

/// What the properties of a tile, a terrain or a shape say about cells. A value that is neither yes
/// nor no says nothing.
struct CellProperties {
    std::optional<bool> walkable;
    std::optional<bool> solid;  ///< Also called `collides`.
    std::optional<bool> flyable;
    const Property* height = nullptr;  ///< One of those that were read.

    bool blocks_walking() const { return walkable == false || solid == true; }
    bool blocks_flying() const { return !flyable.value_or(solid != true); }
};

CellProperties cell_properties(const Properties& properties, const PropertyNames& names);

/// Whether the marked corners of a tile, in reading order, make up half of what is seen at the
/// centre of the cell at `offset` in it.
constexpr bool corners_prevail(std::array<bool, 4> marked, CellPos offset, int cells_per_tile) {
    const int span = 2 * cells_per_tile;
    const int right = 2 * offset.x + 1;
    const int down = 2 * offset.y + 1;
    int weight = 0;
    for (int i = 0; i < 4; ++i) {
        if (!marked[i]) continue;
        weight += ((i & 1) != 0 ? right : span - right) * ((i & 2) != 0 ? down : span - down);
    }
    return 2 * weight >= span * span;
}

}  // namespace libmap
