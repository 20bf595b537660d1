#pragma once

#include "libmap/nav/search/bit_plane.hpp"
#include "libmap/nav/search/cell_search.hpp"

namespace libmap::nav {

/// Jump point search (Harabor and Grastien) on a plain grid. Of all the equally short routes it
/// follows only the one that goes diagonally first, or vertically with four moves. That one turns
/// only beside an obstacle's corner, so a straight stretch is skipped 64 cells at a time.
/// Cells are those of `BitPlane::framed`.
class JumpGrid {
public:
    explicit JumpGrid(const WalkGrid& grid);

    /// The cost of a shortest route between open cells, or `no_way`. `search` can then trace its
    /// turning points.
    Cost search(CellPos from, CellPos to, CellSearch& search) const;

    const BitPlane& open_rows() const { return open_; }

private:
    class Query;

    Moves moves_;
    BitPlane open_;
    // Where a straight jump in each direction ends: at a blocked cell, or where a route may turn.
    BitPlane stops_east_;
    BitPlane stops_west_;
    BitPlane stops_south_;
    BitPlane stops_north_;
};

}  // namespace libmap::nav
