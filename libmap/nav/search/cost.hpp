#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "libmap/nav/lattice.hpp"
#include "libmap/nav/walk_grid.hpp"

namespace libmap::nav {

/// A length in fixed point. Its sums are exact, so routes of the same steps tie, and every search
/// gives the same length to the last bit.
using Cost = std::int64_t;

inline constexpr int cost_bits = 32;
inline constexpr Cost straight_cost = Cost{1} << cost_bits;
inline constexpr Cost diagonal_cost = 6'074'001'000;  // √2 × 2³², to one part in 10¹¹
/// More than any route costs, and still safe to add to.
inline constexpr Cost no_way = std::numeric_limits<Cost>::max() / 2;

constexpr double in_cells(Cost cost) { return static_cast<double>(cost) / straight_cost; }

/// The cost of an offset over open ground, with eight moves.
inline Cost octile_cost(int dx, int dy) {
    const int across = std::abs(dx);
    const int down = std::abs(dy);
    return std::max(across, down) * straight_cost +
           std::min(across, down) * (diagonal_cost - straight_cost);
}

inline Cost octile_cost(CellPos a, CellPos b) { return octile_cost(a.x - b.x, a.y - b.y); }

/// The cost of an offset over open ground, with the grid's moves.
inline Cost open_ground_cost(const WalkGrid& grid, LatticePos offset) {
    const int both = std::abs(offset.x) + std::abs(offset.y);
    if (is_hexagonal(grid.projection())) {
        return (both + std::abs(offset.x + offset.y)) / 2 * straight_cost;
    }
    if (grid.movement().moves == Moves::four) return both * straight_cost;
    return octile_cost(offset.x, offset.y);
}

}  // namespace libmap::nav
