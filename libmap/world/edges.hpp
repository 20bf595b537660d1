#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/nav/walk_grid.hpp"

// Maps that lie side by side, so that one walks from one into the other.

namespace libmap {

/// A stretch of one map's edge along which another map lies.
struct SharedEdge {
    int map = 0;
    int other = 0;
    std::uint8_t side = 0;  ///< Of `map`.
    CellRect cells;         ///< Those of its outermost row or column that face the other.
};

/// Each edge once for each of its two maps, sorted by map. Maps take part if they have a position
/// and a layout, or their conventions ask for it. Two can touch only if they have the same layout
/// and the same entry in `worlds`, which may be too short.
std::vector<SharedEdge> find_shared_edges(std::span<const Scene* const> scenes,
                                          std::span<const std::string> worlds);

/// Open cells along an edge, each of which leads to an open cell of the other map. One can walk
/// along them, both ways, on either map.
struct EdgeCrossing {
    CellRect cells;
    CellPos shift;  ///< From each of them to its cell on the other map.
};

std::vector<EdgeCrossing> find_crossings(const SharedEdge& edge, const Scene& from,
                                         const WalkGrid& from_grid, const Scene& to,
                                         const WalkGrid& to_grid);

}  // namespace libmap
