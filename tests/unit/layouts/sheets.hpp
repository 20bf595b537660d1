#pragma once

#include <set>

#include "libmap/core/hash.hpp"
#include "libmap/image/blit.hpp"
#include "libmap/layouts/import.hpp"
#include "libmap/layouts/layout.hpp"
#include "tests/support/support.hpp"

// Sheets that are drawn by a rule, so that the right picture of any tile is known.

namespace layouts_test {

using namespace libmap;
using layouts::Mask;

inline constexpr int side = 16;
inline constexpr Rgba earth{170, 110, 60, 255};
inline constexpr Rgba grass{60, 160, 70, 255};

/// A corner set's tile is four quarters. Any other is a middle, with arms and corners 4 pixels
/// deep.
inline Image drawn_tile(TerrainKind kind, Mask mask, Rgba terrain = earth, Rgba ground = grass) {
    constexpr std::array<std::array<int, 3>, 3> sides{{{7, 0, 1}, {6, -1, 2}, {5, 4, 3}}};
    const int depth = kind == TerrainKind::corner ? side / 2 : side / 4;
    const auto third = [&](int at) { return at < depth ? 0 : at < side - depth ? 1 : 2; };
    Image tile({0, 0, side, side});
    for (const PixelPos pixel : tile.bounds()) {
        const int part = sides[third(pixel.y)][third(pixel.x)];
        tile[pixel] = part < 0 || layouts::has_bit(mask, part) ? terrain : ground;
    }
    return tile;
}

inline void put(Image& sheet, TilePos at, const Image& tile) {
    paste_image(sheet, tile, {at.x * side, at.y * side});
}

inline Image blank_sheet(Size tiles) {
    return Image({0, 0, tiles.width * side, tiles.height * side});
}

inline void draw_block(Image& sheet, const layouts::Layout& layout, TilePos at,
                       Rgba terrain = earth, Rgba ground = grass) {
    for (const TilePos tile : TileRect::of(layout.size)) {
        if (layout.mask_at(tile) >= 0)
            put(sheet, at + tile, drawn_tile(layout.kind, layout.mask_at(tile), terrain, ground));
    }
}

inline ImportedSheet imported(const Image& sheet, std::string_view layout,
                              SheetOptions options = {}) {
    options.name = "sheet";
    options.tile = {side, side};
    options.layout = layout;
    return import_sheet(Picture::embed(sheet), options);
}

inline Image picture_of(const Tileset& tileset, int tile) {
    const TileArt art = still_art_of({&tileset, tile});
    return crop_image(art.picture.pixels(), art.part);
}

/// The positions at which an id has this terrain.
inline Mask mask_of(const WangId& id, std::size_t terrain) {
    Mask mask = 0;
    for (int i = 0; i < 8; ++i) mask |= id[i] == terrain ? 1 << i : 0;
    return mask;
}

}  // namespace layouts_test
