#pragma once

#include <cstdint>
#include <vector>

#include "libmap/core/sequences.hpp"
#include "libmap/scene/tileset.hpp"

namespace libmap {

/// Whether sets of that kind give a terrain to this position of a `WangId`.
constexpr bool has_side(TerrainKind kind, int side) {
    return kind == TerrainKind::mixed || (side % 2 == 1) == (kind == TerrainKind::corner);
}

/// The id with `terrain` on every side that the kind has.
constexpr WangId plain_id(TerrainKind kind, std::uint8_t terrain) {
    WangId id{};
    for (int side = 0; side < 8; ++side) id[side] = has_side(kind, side) ? terrain : 0;
    return id;
}

/// The different terrains on the sides that the kind has, in rising order.
inline std::vector<std::uint8_t> terrains_in(TerrainKind kind, const WangId& id) {
    std::vector<std::uint8_t> terrains;
    for (int side = 0; side < 8; ++side) {
        if (has_side(kind, side)) terrains.push_back(id[side]);
    }
    sort_unique(terrains);
    return terrains;
}

}  // namespace libmap
