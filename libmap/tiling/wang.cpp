#include "libmap/tiling/wang.hpp"

namespace libmap::tiling {
namespace {

constexpr std::array<TilePos, 8> square_steps{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// Mirrors an id at the axis through the side `twice_axis / 2`.
WangId mirrored(const WangId& id, int twice_axis) {
    WangId result{};
    for (int side = 0; side < 8; ++side) result[(twice_axis - side) & 7] = id[side];
    return result;
}

}  // namespace

WangId flipped(const WangId& id, std::uint32_t flips, Orientation orientation) {
    const bool square = has_square_tiles(orientation);
    WangId result = id;
    if ((flips & Tile::flip_diagonal) != 0) result = mirrored(result, 2 * top_left);
    if ((flips & Tile::flip_horizontal) != 0)
        result = mirrored(result, 2 * (square ? top : top_left));
    if ((flips & Tile::flip_vertical) != 0)
        result = mirrored(result, 2 * (square ? right : top_right));
    return result;
}

std::vector<std::uint32_t> allowed_flips(AllowedTurns turns, Orientation orientation) {
    std::vector<std::uint32_t> allowed;
    for (std::uint32_t bits = 0; bits < 8; ++bits) {
        const std::uint32_t flips = bits * Tile::flip_diagonal;
        const bool diagonal = (flips & Tile::flip_diagonal) != 0;
        const bool by_flipping = !diagonal &&
                                 (turns.flip_horizontal || (flips & Tile::flip_horizontal) == 0) &&
                                 (turns.flip_vertical || (flips & Tile::flip_vertical) == 0);
        const bool mirrors = std::popcount(bits) % 2 == 1;
        const bool by_rotating =
            turns.rotate && (!mirrors || turns.flip_horizontal || turns.flip_vertical);
        // A diamond that is turned by a quarter no longer fits its place.
        const bool fits = !diagonal || has_square_tiles(orientation);
        if (fits && (by_flipping || by_rotating)) allowed.push_back(flips);
    }
    return allowed;
}

Lattice::Lattice(const Projection& projection) : steps_{square_steps, square_steps} {
    if (!is_staggered(projection)) return;
    by_column_ = projection.stagger_x;
    for (const int parity : {0, 1}) {
        const int shift = (parity == 1) != projection.stagger_even ? 1 : 0;
        for (TilePos& step : steps_[parity]) {
            // On the screen, in half tiles.
            const int across = step.x - step.y;
            const int down = step.x + step.y;
            step = by_column_ ? TilePos{across, floor_div(down + shift, 2)}
                              : TilePos{floor_div(across + shift, 2), down};
        }
    }
}

}  // namespace libmap::tiling
