#pragma once

#include "libmap/nav/walk_grid.hpp"

namespace libmap {

/// What the library's own searches may ask of a `WalkGrid`, beyond its installed interface.
struct GridInternals {
    /// Whether the neighbours are those of squared paper, and no two heights differ by enough to
    /// stop a step. The open cells then say all.
    static bool plain(const WalkGrid& grid) {
        return grid.heights_.empty() && !is_staggered(grid.projection_);
    }

    /// Whether the heights of two cells within the bounds allow a step between them.
    static bool within_limits(const WalkGrid& grid, CellPos from, CellPos to) {
        if (grid.heights_.empty()) return true;
        const int rise = grid.heights_[to] - grid.heights_[from];
        return rise <= grid.rise_ && -rise <= grid.fall_;
    }
};

}  // namespace libmap
