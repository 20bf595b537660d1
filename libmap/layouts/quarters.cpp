#include "libmap/layouts/quarters.hpp"

#include <cstdlib>

#include "libmap/image/blit.hpp"
#include "libmap/tiling/compose/patchwork.hpp"

namespace libmap::layouts {
namespace {

using namespace tiling;

/// (0,0) for the top left corner, and (1,1) for the bottom right.
TilePos half_steps_of(int corner) {
    return {corner < bottom ? 1 : 0, corner == bottom_left || corner == bottom_right ? 1 : 0};
}

PixelRect quarter_of(Size tile, TilePos which) {
    const int x = tile.width / 2;
    const int y = tile.height / 2;
    return {which.x * x, which.y * y, which.x == 0 ? x : tile.width - x,
            which.y == 0 ? y : tile.height - y};
}

void copy_quarter(Image& tile, TilePos to, const Image& source, TilePos from) {
    const Size size = tile.bounds().size();
    paste_image(tile, crop_image(source, quarter_of(size, from)), quarter_of(size, to).corner());
}

/// The quarter of the block, counted in half tiles, that a tile shows at this corner.
TilePos source_quarter(Quarters quarters, Mask mask, int corner) {
    const TilePos own = half_steps_of(corner);
    const bool sideways = has_bit(mask, own.x == 0 ? left : right);
    const bool upright = has_bit(mask, own.y == 0 ? top : bottom);
    if (quarters == Quarters::five) {
        const int tile = has_bit(mask, corner) ? 4 : (upright ? 1 : 0) + (sideways ? 2 : 0);
        return {2 * tile + own.x, own.y};
    }
    if (sideways && upright && !has_bit(mask, corner)) return {2 + own.x, own.y};
    return {sideways ? 2 - own.x : 3 * own.x, upright ? 4 - own.y : 2 + 3 * own.y};
}

struct Splice {
    Image tile;
    std::int64_t roughness = 0;  ///< How much the two differ along the cut.
};

/// `near` on the half towards this corner, and `far` on the other. Each keeps two whole edges.
Splice splice_halves(const Image& near, const Image& far, int corner) {
    Splice splice{far};
    const auto [width, height] = far.bounds().size();
    const TilePos own = half_steps_of(corner);
    for (const PixelPos pixel : far.bounds()) {
        const std::int64_t across = own.x == 0 ? pixel.x : width - 1 - pixel.x;
        const std::int64_t down = own.y == 0 ? pixel.y : height - 1 - pixel.y;
        const std::int64_t beyond = across * (height - 1) + (down - height + 1) * (width - 1);
        if (beyond <= 0) splice.tile[pixel] = near[pixel];
        if (std::abs(beyond) <= width) splice.roughness += colour_distance(near[pixel], far[pixel]);
    }
    return splice;
}

}  // namespace

Image blob_from_quarters(const CutSheet& sheet, const Layout& layout, TilePos block, Mask mask) {
    Image tile(PixelRect::of(sheet.tileset().tile_size));
    for (const int corner : corner_sides) {
        const auto [x, y] = source_quarter(layout.quarters, mask, corner);
        copy_quarter(tile, half_steps_of(corner),
                     sheet[sheet.number_at(block + TilePos{x / 2, y / 2})], {x % 2, y % 2});
    }
    return tile;
}

Image plain_from_quarters(const TileOfMask& tile_of, TerrainKind kind) {
    Image tile;
    for (const int corner : corner_sides) {
        // An edge set has no inner corners; there it is the bend that has this quarter's two sides.
        const Image& source = tile_of(kind == TerrainKind::edge
                                          ? 1 << side_after(corner, 1) | 1 << side_after(corner, -1)
                                          : full_mask(kind) & ~(1 << opposite(corner)));
        if (tile.empty()) tile = source;
        copy_quarter(tile, half_steps_of(corner), source, half_steps_of(corner));
    }
    return tile;
}

/// Either two outer corners, with ground between them, or two inner ones, with the terrain running
/// through. It depends on the width of the rim which pair meets cleanly.
Image diagonal_from_halves(const TileOfMask& tile_of, Mask mask) {
    const int tip = has_bit(mask, top_left) ? top_left : top_right;
    const int bay = side_after(tip, 2);
    Splice tips = splice_halves(tile_of(1 << tip), tile_of(1 << opposite(tip)), tip);
    Splice bays = splice_halves(tile_of(mask | 1 << opposite(bay)), tile_of(mask | 1 << bay), bay);
    return std::move(tips.roughness < bays.roughness ? tips : bays).tile;
}

}  // namespace libmap::layouts
