#pragma once

#include <span>

#include "libmap/nav/search/cell_search.hpp"

namespace libmap::nav {

/// Whether a cell is in one of some runs, which are in reading order and do not overlap.
bool runs_hold(std::span<const CellRun> runs, CellPos cell);

/// Plain A*, step by step, which serves every grid. Returns the cell of `to` that is nearest to any
/// of `from`; `search` can then trace the route. `to` is as for `runs_hold`.
std::optional<CellSearch::Reached> search_by_steps(const WalkGrid& grid,
                                                   std::span<const CellRun> from,
                                                   std::span<const CellRun> to, CellSearch& search);

}  // namespace libmap::nav
