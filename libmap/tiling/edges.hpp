#pragma once

#include <array>

#include "libmap/tiling/editable.hpp"
#include "libmap/tiling/painting.hpp"
#include "libmap/tiling/placer.hpp"
#include "libmap/tiling/sight.hpp"

namespace libmap::tiling {

// Edge and mixed sets grow no rim: a side takes the highest terrain that all the tiles around it
// belong to. Only the sides of unsettled tiles are worked out anew, so that two roads that were
// drawn side by side stay apart.

/// A tile or one of its neighbours, as far as joining goes.
struct Joiner {
    WangId id{};
    std::array<Rank, 2> highest{};  ///< The terrains that it belongs to, besides their grounds.
    bool open = false;       ///< It fits anything: the world beyond the map, or a decoration.
    bool unsettled = false;  ///< It was painted roughly.
};

/// What a reading means for its neighbours. Only a lone piece is unsettled by itself.
Joiner joiner_of(const TileTerrain& reading, const Palette& palette, bool infinite);

/// Gives a place the tile that joins it with its neighbours, which are listed by side, unless its
/// present one does. Returns whether that leaves nothing of its terrain.
bool join_tile(TilePos at, const TileTerrain& present, const Joiner& self,
               const std::array<Joiner, 8>& around, const Palette& palette, Placer& placer);

/// Joins the tiles that are seen to disagree with a neighbour, or with `every_seam` all that do,
/// and those around them. Returns the tiles of which nothing is left.
std::vector<TilePos> lay_edges(const Painting& painting, bool infinite, const Sight& sight,
                               const EditableTiles& editable, bool every_seam, Placer& placer);

}  // namespace libmap::tiling
