#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libmap/scene/cells.hpp"

namespace libmap {

/// For each cell, the set of `side`s through which no step leaves it. It may be empty.
using BarredSides = Grid<std::uint8_t, CellSpace>;

/// Whether a barred side stops the step between two cells that are at most a row and a column
/// apart. Both may lie anywhere. A step that changes both row and column, as some do between
/// hexagons, is stopped by a side on either way round, so that a wall stops it in both directions.
inline bool bars_step(const BarredSides& barred, CellPos from, CellPos to) {
    const int across = to.x == from.x ? 0 : to.x < from.x ? side::left : side::right;
    const int along = to.y == from.y ? 0 : to.y < from.y ? side::up : side::down;
    if ((barred.value_or(from) & (across | along)) != 0) return true;
    return across != 0 && along != 0 &&
           ((barred.value_or({to.x, from.y}) & along) != 0 ||
            (barred.value_or({from.x, to.y}) & across) != 0);
}

/// What a map shows between two neighbouring cells.
enum class Crossing : std::uint8_t {
    free,  ///< Nothing is barred, or one of the cells is solid and says it all.
    wall,
    only_there,  ///< From the first cell to the second.
    only_back,
};

/// `from` lies within the map. A barred side at the map's edge is a wall.
Crossing crossing_between(const Cells& cells, CellPos from, CellPos to);

bool has_barred_sides(const Cells& cells);
/// A wall between two cells counts twice.
std::size_t count_barred_sides(const Cells& cells);

/// Of "left", "right", "up" and "down", those in the set.
std::vector<std::string> side_names(std::uint8_t sides);

}  // namespace libmap
