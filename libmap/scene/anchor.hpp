#pragma once

#include "libmap/scene/projection.hpp"
#include "libmap/scene/tileset.hpp"

namespace libmap {

/// The size of a tile's picture; the tileset's tile size if the picture cannot be read.
inline Size pixel_size_of(TileRef tile) {
    try {
        return art_of(tile).part.size();
    } catch (const Error&) {
        return tile.tileset->tile_size;
    }
}

/// How far into a tile object's picture its position lies, as fractions of the picture's size.
inline PixelPoint anchor_fraction(TileRef tile, const Projection& projection) {
    Alignment alignment = tile ? tile.tileset->object_alignment : Alignment::unspecified;
    if (alignment == Alignment::unspecified) {
        alignment = projection.orientation == Orientation::isometric ? Alignment::bottom
                                                                     : Alignment::bottom_left;
    }
    const int index = static_cast<int>(alignment) - 1;  // In reading order.
    const int row = index / 3;
    return {index % 3 * 0.5, row * 0.5};
}

}  // namespace libmap
