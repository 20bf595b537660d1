#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "libmap/scene/wang_id.hpp"

namespace libmap::tiling {

/// The positions of a `WangId`, which are also the directions to a tile's eight neighbours.
enum Side : std::uint8_t {
    top,
    top_right,
    right,
    bottom_right,
    bottom,
    bottom_left,
    left,
    top_left
};

inline constexpr std::array<int, 4> edge_sides{top, right, bottom, left};
inline constexpr std::array<int, 4> corner_sides{top_right, bottom_right, bottom_left, top_left};

/// The side that lies `eighths` of a turn further clockwise.
constexpr int side_after(int side, int eighths) { return (side + eighths) & 7; }
constexpr int opposite(int side) { return side_after(side, 4); }

constexpr std::uint64_t key_of(const WangId& id) { return std::bit_cast<std::uint64_t>(id); }

/// The id of a tile that is drawn with these flip bits. Flips mirror the picture, so on a grid of
/// diamonds they swap the grid's axes.
WangId flipped(const WangId& id, std::uint32_t flips, Orientation orientation);

/// The flip bits that a tileset allows, starting with none.
std::vector<std::uint32_t> allowed_flips(AllowedTurns turns, Orientation orientation);

/// Which tiles are neighbours. A staggered grid is an isometric one that is numbered otherwise,
/// and hexagons count as its diamonds.
class Lattice {
public:
    explicit Lattice(const Projection& projection);

    TilePos neighbour(TilePos tile, int side) const {
        return tile + steps_[(by_column_ ? tile.x : tile.y) & 1][side];
    }

    /// A vertex is named after the tile whose top left corner it is.
    TilePos vertex(TilePos tile, int corner) const {
        if (corner == top_left) return tile;
        return neighbour(tile, corner == top_right     ? right
                               : corner == bottom_left ? bottom
                                                       : corner);
    }

    /// How far a neighbour can be along either axis.
    static constexpr int reach = 2;

private:
    bool by_column_ = false;
    std::array<std::array<TilePos, 8>, 2> steps_{};  ///< For even and for odd rows or columns.
};

}  // namespace libmap::tiling
