#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "libmap/scene/wang_id.hpp"

namespace libmap::layouts {

/// The positions of a `WangId` at which a tile has its terrain: top 1, top right 2, … top left 128.
using Mask = int;

constexpr bool has_bit(Mask mask, int side) { return (mask >> (side & 7) & 1) != 0; }

/// Of the plain tile.
constexpr Mask full_mask(TerrainKind kind) {
    return kind == TerrainKind::corner ? 170 : kind == TerrainKind::edge ? 85 : 255;
}

WangId id_of_mask(Mask mask, std::uint8_t terrain, std::uint8_t ground, TerrainKind kind);

// In a layout, in place of a mask.
inline constexpr Mask unused = -1;
inline constexpr Mask maybe_diagonal = -2;
inline constexpr Mask maybe_variant = -3;  ///< Of the plain tile.

/// Whose quarters the tiles of a blob are made from.
enum class Quarters : std::uint8_t { none, five, a2 };

/// How the tiles of one terrain lie in a block of a sheet.
struct Layout {
    std::string_view name;
    TerrainKind kind;
    Size size;
    std::vector<Mask> masks;  ///< In reading order.
    Quarters quarters = Quarters::none;

    Mask mask_at(TilePos tile) const { return masks[tile.y * size.width + tile.x]; }
};

std::span<const Layout> all_layouts();

/// Throws an `Error` if there is none of that name.
const Layout& layout_named(std::string_view name);

}  // namespace libmap::layouts
