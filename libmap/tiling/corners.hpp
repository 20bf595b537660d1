#pragma once

#include <functional>

#include "libmap/tiling/painting.hpp"
#include "libmap/tiling/placer.hpp"

namespace libmap::tiling {

/// The terrain of each vertex; see `Lattice::vertex`.
using Vertices = Grid<Rank, TileSpace>;

/// In place of a terrain: each tile at the vertex keeps the corner that it has.
inline constexpr Rank as_drawn = max_terrains + 1;

/// Gives each vertex the highest terrain among the corners that meet there.
Vertices highest_corners(const Painting& painting);

inline WangId corners_of(const Vertices& vertices, const Lattice& lattice, TilePos tile) {
    WangId id{};
    for (const int corner : corner_sides) id[corner] = vertices[lattice.vertex(tile, corner)];
    return id;
}

/// Whether an empty tile is to get a tile with these corners: the rim of an overlay.
bool grows_on_empty(const Palette& palette, const WangId& id);

/// Replaces each tile of the layer whose corners differ from its vertices, if it may change.
/// Returns the plain tiles that kept nothing of their terrain.
std::vector<TilePos> lay_corners(const Painting& painting, const Vertices& vertices,
                                 const std::function<bool(TilePos)>& may_change, Placer& placer);

}  // namespace libmap::tiling
