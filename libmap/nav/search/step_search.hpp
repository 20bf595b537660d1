#pragma once

#include <span>

#include "libmap/nav/search/cell_search.hpp"

namespace libmap::nav {

/// Whether a cell is in one of some runs, which are in reading order and do not overlap.
bool runs_hold(std::span<const CellRun> runs, CellPos cell);

/// Narrows a search beyond the rules of its grid.
struct StepFilter {
    const BitGrid* avoided = nullptr;  ///< Cells that no step enters, with the grid's bounds.
    /// The search gives up once it has tried the steps from this many cells.
    std::int64_t effort = std::numeric_limits<std::int64_t>::max();
};

/// Plain A*, step by step, which serves every grid. Returns the cell of `to` that is nearest to any
/// of `from`; `search` can then trace the route. `to` is as for `runs_hold`.
std::optional<CellSearch::Reached> search_by_steps(const WalkGrid& grid,
                                                   std::span<const CellRun> from,
                                                   std::span<const CellRun> to,
                                                   const StepFilter& filter, CellSearch& search);

}  // namespace libmap::nav
