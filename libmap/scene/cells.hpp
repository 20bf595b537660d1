#pragma once

#include <cstdint>

#include "libmap/core/bit_grid.hpp"
#include "libmap/core/grid.hpp"

namespace libmap {

/// The sides of a cell, as bits of a set. "Up" is the grid's north (y - 1).
namespace side {
inline constexpr std::uint8_t left = 1;
inline constexpr std::uint8_t right = 2;
inline constexpr std::uint8_t up = 4;
inline constexpr std::uint8_t down = 8;
inline constexpr std::uint8_t all = 15;
}  // namespace side

struct Cell {
    bool walk_blocked = false;
    bool fly_blocked = false;
    std::int8_t height = 0;
    int roof = 0;  ///< The id of the building whose roof covers the cell; 0 under the sky.
    /// The sides through which no step leaves the cell. A wall between two cells bars a side of
    /// each; a ledge bars only the way back up.
    std::uint8_t barred = 0;

    friend bool operator==(Cell, Cell) = default;
};

/// What is walked. Each field of `Cell` is a plane of its own; heights, roofs and barred sides
/// take no memory until one is set. Cells passed in must lie within the bounds.
class Cells {
public:
    /// No cells: the map says nothing about walking.
    Cells() = default;
    /// Open and flat.
    explicit Cells(CellRect bounds) : walk_blocked_(bounds), fly_blocked_(bounds) {}

    CellRect bounds() const { return walk_blocked_.bounds(); }
    bool empty() const { return bounds().empty(); }

    Cell operator[](CellPos cell) const {
        return {walk_blocked_[cell], fly_blocked_[cell], heights_.value_or(cell),
                roofs_.value_or(cell), barred_.value_or(cell)};
    }
    void set(CellPos cell, Cell value);

    /// Any cell may be asked for: those outside the map are not walkable.
    bool walkable(CellPos cell) const { return bounds().contains(cell) && !walk_blocked_[cell]; }
    std::size_t walkable_count() const { return bounds().area() - walk_blocked_.count(); }

    const BitGrid& walk_blocked() const { return walk_blocked_; }
    BitGrid& walk_blocked() { return walk_blocked_; }
    const BitGrid& fly_blocked() const { return fly_blocked_; }
    BitGrid& fly_blocked() { return fly_blocked_; }

    /// Empty while no height has been set.
    const Grid<std::int8_t, CellSpace>& heights() const { return heights_; }
    Grid<std::int8_t, CellSpace>& edit_heights();
    /// Empty while no roof has been set.
    const Grid<int, CellSpace>& roofs() const { return roofs_; }
    Grid<int, CellSpace>& edit_roofs();
    /// Empty while no side has been barred.
    const Grid<std::uint8_t, CellSpace>& barred() const { return barred_; }
    Grid<std::uint8_t, CellSpace>& edit_barred();

    /// An empty plane equals one of zeros.
    friend bool operator==(const Cells& a, const Cells& b);

private:
    BitGrid walk_blocked_;
    BitGrid fly_blocked_;
    Grid<std::int8_t, CellSpace> heights_;
    Grid<int, CellSpace> roofs_;
    Grid<std::uint8_t, CellSpace> barred_;
};

}  // namespace libmap
