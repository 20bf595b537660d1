#pragma once

#include <array>
#include <cstdlib>

#include "libmap/scene/projection.hpp"

namespace libmap::nav {

/// Coordinates in which a direction is the same offset everywhere. On squared paper they are the
/// cell's own. On a staggered grid they run along the diamonds' sides, which makes it squared paper
/// too; hexagons lie like those diamonds, with the neighbours (1,-1) and (-1,1) sharing a side.
struct LatticeSpace;
using LatticePos = Point<LatticeSpace>;

inline constexpr std::array<LatticePos, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
/// The first two are the further sides of a hexagon.
inline constexpr std::array<LatticePos, 4> corners{{{1, -1}, {-1, 1}, {1, 1}, {-1, -1}}};

constexpr int sign(int value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

inline bool is_hexagonal(const Projection& projection) {
    return projection.orientation == Orientation::hexagonal;
}

inline LatticePos to_lattice(const Projection& projection, CellPos cell) {
    if (!is_staggered(projection)) return {cell.x, cell.y};
    const int along = projection.stagger_x ? cell.y : cell.x;
    const int line = projection.stagger_x ? cell.x : cell.y;
    const int halves = 2 * along + (projection.stagger_even ? -(line & 1) : line & 1);
    return {(line + halves) / 2, (line - halves) / 2};
}

inline CellPos to_cell(const Projection& projection, LatticePos point) {
    if (!is_staggered(projection)) return {point.x, point.y};
    const int line = point.x + point.y;
    const int halves = point.x - point.y;
    const int along = (halves - (projection.stagger_even ? -(line & 1) : line & 1)) / 2;
    return projection.stagger_x ? CellPos{line, along} : CellPos{along, line};
}

/// The cell that lies one `way` from another.
inline CellPos neighbour(const Projection& projection, CellPos cell, LatticePos way) {
    return to_cell(projection, to_lattice(projection, cell) + way);
}

}  // namespace libmap::nav
