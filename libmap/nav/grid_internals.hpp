#pragma once

#include "libmap/nav/lattice.hpp"
#include "libmap/nav/walk_grid.hpp"
#include "libmap/scene/barred_sides.hpp"

namespace libmap {

/// What the library's own searches may ask of a `WalkGrid`, beyond its installed interface.
struct GridInternals {
    /// Whether the neighbours are those of squared paper, no side is barred, and no two heights
    /// differ by enough to stop a step. The open cells then say all.
    static bool plain(const WalkGrid& grid) {
        return grid.heights_.empty() && grid.barred_.empty() && !is_staggered(grid.projection_);
    }

    /// Whether the heights of two cells within the bounds allow a step between them.
    static bool within_limits(const WalkGrid& grid, CellPos from, CellPos to) {
        if (grid.heights_.empty()) return true;
        const int rise = grid.heights_[to] - grid.heights_[from];
        return rise <= grid.rise_ && -rise <= grid.fall_;
    }

    /// The sides through which the agent cannot leave each cell. Empty if there are none.
    static const BarredSides& barred(const WalkGrid& grid) { return grid.barred_; }

    /// Whether heights and sides allow the step between two cells that share a side.
    static bool allows(const WalkGrid& grid, CellPos from, CellPos to) {
        return within_limits(grid, from, to) &&
               (grid.barred_.empty() || !bars_step(grid.barred_, from, to));
    }

    /// Whether a side is barred on either way round the corner that a diagonal step passes.
    static bool bars_corner(const WalkGrid& grid, CellPos from, nav::LatticePos way);
};

}  // namespace libmap
