#pragma once

#include "libmap/tiling/layers.hpp"
#include "libmap/tiling/wall_styles.hpp"

namespace libmap::tiling {

/// The number of the piece that a wall needs. `reading_at` gives the `WallReading` of any tile.
template <class ReadingAt>
int needed_piece(const Lattice& lattice, TilePos tile, const ReadingAt& reading_at) {
    int piece = 0;
    for (const int edge : edge_sides) {
        const WallReading neighbour = reading_at(lattice.neighbour(tile, edge));
        if (neighbour.is_wall() || neighbour.door) piece |= piece_bit(edge);
    }
    return piece;
}

/// Puts a piece of a style into the layer. If the style lacks it, adds to `missing` and returns
/// false.
bool lay_piece(Layer& layer, TilePos tile, const WallStyle& style, int piece,
               TileFindings& missing);

/// Blocks the cells of a tile that are open, and returns how many were. A scene without cells gets
/// some.
std::size_t block_tile(Scene& scene, TilePos tile);

}  // namespace libmap::tiling
