#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libmap/nav/walk_grid.hpp"

namespace libmap {

/// What stands between two places.
struct Barrier {
    std::vector<CellPos> blocked;  ///< Cells to open, in the order met.
    std::vector<CellPos> steep;    ///< Cells onto which the step rises or falls too far.
    /// Steps, from one cell to the next, that a barred side stops.
    std::vector<std::pair<CellPos, CellPos>> barred;

    /// All the cells named above; of a barred step, the one that it leads to.
    std::vector<CellPos> cells() const;
};

/// The least that must change for a route to lead from an open cell of `from` to an open cell for
/// which `is_goal` holds: as few steep steps as can be, and then the fewest blocked cells and
/// barred sides. Nothing if either end has no open cell. For an agent larger than a cell, the count
/// can be too high if the best way doubles back on itself within the agent's width.
std::optional<Barrier> find_barrier(const Scene& scene, const WalkGrid& grid,
                                    std::span<const CellRun> from,
                                    const std::function<bool(CellPos)>& is_goal);

/// "opening 2 cells would make a way: (3,4), (4,4)"
std::string describe(const Barrier& barrier);

/// "(3,4), (4,4)", or the first few of many and how many more there are.
std::string list_cells(std::span<const CellPos> cells);

}  // namespace libmap
