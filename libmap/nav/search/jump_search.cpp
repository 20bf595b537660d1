#include "libmap/nav/search/jump_search.hpp"

namespace libmap::nav {
namespace {

/// The stops for jumps along the lines, towards their ends if `forward`. A route may turn where a
/// wall beside it has just ended; if it cuts corners, where one is just about to.
BitPlane jump_stops(const BitPlane& open, bool forward, Moves moves) {
    const auto turns = [&](BitLine side, std::size_t i) {
        if (moves == Moves::eight_cut) {
            return ~side[i] & (forward ? bits_after(side, i) : bits_before(side, i));
        }
        return side[i] & ~(forward ? bits_before(side, i) : bits_after(side, i));
    };
    BitPlane stops(open.length(), open.lines());
    for (int y = 1; y + 1 < open.lines(); ++y) {
        const auto line = stops.line(y);
        for (std::size_t i = 0; i < line.size(); ++i) {
            line[i] = ~open.line(y)[i] | turns(open.line(y - 1), i) | turns(open.line(y + 1), i);
        }
    }
    return stops;
}

}  // namespace

class JumpGrid::Query {
public:
    Query(const JumpGrid& grid, CellPos goal, CellSearch& search)
        : grid_(grid), moves_(grid.moves_), goal_(goal), search_(search) {}

    Cost run(CellPos start) {
        search_.start({0, 0, grid_.open_.length(), grid_.open_.lines()});
        from_ = {start, start, 0};
        offer(start);
        while (const auto reached = search_.take()) {
            if (reached->cell == goal_) return reached->cost;
            from_ = *reached;
            expand({sign(from_.cell.x - from_.parent.x), sign(from_.cell.y - from_.parent.y)});
        }
        return no_way;
    }

private:
    bool open(CellPos cell) const { return grid_.open_.at(cell.x, cell.y); }

    Cost cost_between(CellPos a, CellPos b) const {
        if (moves_ != Moves::four) return octile_cost(a, b);
        return (std::abs(a.x - b.x) + std::abs(a.y - b.y)) * straight_cost;
    }

    void offer(CellPos cell) {
        search_.offer(cell, from_.cell, from_.cost + cost_between(from_.cell, cell),
                      [&] { return cost_between(cell, goal_); });
    }

    /// How far a jump along a row gets to a turning point or the goal; 0 if it hits a wall first.
    int scan_row(CellPos cell, int way) const {
        const int distance = way > 0 ? grid_.stops_east_.distance_up(cell.x, cell.y)
                                     : grid_.stops_west_.distance_down(cell.x, cell.y);
        const int to_goal = (goal_.x - cell.x) * way;
        if (goal_.y == cell.y && to_goal > 0 && to_goal < distance) return to_goal;
        return open({cell.x + way * distance, cell.y}) ? distance : 0;
    }

    int scan_column(CellPos cell, int way) const {
        const int distance = way > 0 ? grid_.stops_south_.distance_up(cell.y, cell.x)
                                     : grid_.stops_north_.distance_down(cell.y, cell.x);
        const int to_goal = (goal_.y - cell.y) * way;
        if (goal_.x == cell.x && to_goal > 0 && to_goal < distance) return to_goal;
        return open({cell.x, cell.y + way * distance}) ? distance : 0;
    }

    /// With four moves, a column plays the diagonal's part: rows branch off it.
    void sweep_column(int way) {
        for (CellPos cell = from_.cell + CellPos{0, way}; open(cell); cell.y += way) {
            if (cell == goal_ || scan_row(cell, 1) != 0 || scan_row(cell, -1) != 0) {
                offer(cell);
                return;
            }
        }
    }

    void sweep_diagonal(CellPos way) {
        const bool cuts = moves_ == Moves::eight_cut;
        for (CellPos cell = from_.cell + way; open(cell); cell = cell + way) {
            const bool clear = open({cell.x - way.x, cell.y}) && open({cell.x, cell.y - way.y});
            if (!clear && !cuts) return;
            if (!clear || cell == goal_ || scan_row(cell, way.x) != 0 ||
                scan_column(cell, way.y) != 0) {
                offer(cell);
                return;
            }
        }
    }

    void jump(CellPos way) {
        if (way.x != 0 && way.y != 0) {
            if (moves_ != Moves::four) sweep_diagonal(way);
        } else if (way.x == 0 && moves_ == Moves::four) {
            sweep_column(way.y);
        } else {
            const int far =
                way.x != 0 ? scan_row(from_.cell, way.x) : scan_column(from_.cell, way.y);
            if (far != 0) offer(from_.cell + CellPos{way.x * far, way.y * far});
        }
    }

    /// Jumps on in the directions that a route which arrived going `way` may take.
    void expand(CellPos way) {
        if (way == CellPos{}) {
            for (const CellPos any : CellRect{-1, -1, 3, 3}) {
                if (any != CellPos{}) jump(any);
            }
        } else if (way.x != 0 && way.y != 0) {
            expand_diagonal(way);
        } else {
            expand_straight(way);
        }
    }

    void expand_diagonal(CellPos way) {
        jump({way.x, 0});
        jump({0, way.y});
        jump(way);
        if (moves_ != Moves::eight_cut) return;
        if (!open(from_.cell - CellPos{way.x, 0})) jump({-way.x, way.y});
        if (!open(from_.cell - CellPos{0, way.y})) jump({way.x, -way.y});
    }

    void expand_straight(CellPos way) {
        jump(way);
        for (const CellPos side : {CellPos{way.y, way.x}, CellPos{-way.y, -way.x}}) {
            if (moves_ == Moves::eight_cut) {
                if (!open(from_.cell + side)) jump(way + side);
            } else if (!open(from_.cell + side - way) || (moves_ == Moves::four && way.x == 0)) {
                jump(side);
                jump(way + side);
            }
        }
    }

    const JumpGrid& grid_;
    Moves moves_;
    CellPos goal_;
    CellSearch& search_;
    CellSearch::Reached from_{};  ///< The cell being expanded.
};

JumpGrid::JumpGrid(const WalkGrid& grid)
    : moves_(grid.movement().moves), open_(BitPlane::framed(grid.open_cells())) {
    const BitPlane columns = open_.transposed();
    stops_east_ = jump_stops(open_, true, moves_);
    stops_west_ = jump_stops(open_, false, moves_);
    stops_south_ = jump_stops(columns, true, moves_);
    stops_north_ = jump_stops(columns, false, moves_);
}

Cost JumpGrid::search(CellPos from, CellPos to, CellSearch& search) const {
    return Query(*this, to, search).run(from);
}

}  // namespace libmap::nav
