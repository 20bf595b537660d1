#pragma once

#include <optional>
#include <vector>

#include "libmap/nav/route_finder.hpp"

namespace libmap {

/// A map's open cells, and those of them that actors stand on. A standing actor blocks its cell,
/// though not the way past its corner; a moving one blocks nothing.
class WalkingFloor {
public:
    /// The search for a way among standing actors gives up after `effort` cells, so that a click
    /// on a place that they enclose does not flood the map.
    explicit WalkingFloor(WalkGrid grid, int effort = 1 << 16);

    const WalkGrid& grid() const { return finder_.grid(); }
    const Areas& areas() const { return finder_.areas(); }

    /// Whether the cell is open and nobody stands on it. It may lie anywhere.
    bool is_free(CellPos cell) const { return grid().open(cell) && !taken_[cell]; }
    /// Stands an actor on the cell. False if that is not free.
    bool take(CellPos cell);
    /// Frees the cell, if it is taken. It may lie anywhere.
    void give_up(CellPos cell);

    /// The steps of a shortest route over free cells: `to` is the last, and `from`, which may be
    /// taken, is left out. Empty if there is none, or if actors are in the way and the search for a
    /// way round them gives up.
    std::vector<CellPos> route(CellPos from, CellPos to);

private:
    RouteFinder finder_;
    RouteScratch scratch_;
    BitGrid taken_;
    int effort_;
};

/// An actor that is steered with the mouse. Pass the same floor to all its functions. It keeps
/// no reference to that, so its cell stays taken unless it is made to `leave`.
class Walker {
public:
    /// Puts the actor on an open cell, standing.
    Walker(WalkingFloor& floor, CellPos cell) : cell_(cell), blocking_(floor.take(cell)) {}
    /// Not copied: both would hold the one cell.
    Walker(Walker&&) noexcept = default;
    Walker& operator=(Walker&&) noexcept = default;

    CellPos cell() const { return cell_; }
    bool moving() const { return next_ < route_.size(); }
    /// Whether it has taken its cell. One that had to stop where another stands has not.
    bool blocking() const { return blocking_; }

    /// Sets off for a cell by the shortest route. False, with nothing changed, if there is none.
    bool click(WalkingFloor& floor, CellPos target);
    /// While the button is held, arriving clicks again, this many cells on from the actor.
    void hold(CellPos pointer) { pointer_ = pointer; }
    void release() { pointer_.reset(); }

    /// Moves on by one cell, around whoever has come to stand in the way. False if it has no way
    /// left, and stops; or if it was not moving, which changes nothing.
    bool step(WalkingFloor& floor);
    /// Takes the actor off the floor, for a departure. To teleport it, then make a new one.
    void leave(WalkingFloor& floor);

private:
    void stop(WalkingFloor& floor);

    CellPos cell_;
    bool blocking_;
    std::vector<CellPos> route_;
    std::size_t next_ = 0;
    std::optional<CellPos> pointer_;
};

}  // namespace libmap
