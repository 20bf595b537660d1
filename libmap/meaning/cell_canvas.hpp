#pragma once

#include <array>

#include "libmap/meaning/tile_effects.hpp"

namespace libmap {

/// A step to a neighbouring cell.
struct SideStep {
    CellPos offset;
    std::uint8_t leaves;  ///< The side through which it leaves one cell…
    std::uint8_t enters;  ///< …and enters the other.
};

inline constexpr std::array<SideStep, 4> side_steps{{{{-1, 0}, side::left, side::right},
                                                     {{1, 0}, side::right, side::left},
                                                     {{0, -1}, side::up, side::down},
                                                     {{0, 1}, side::down, side::up}}};

/// Open cells on which effects are laid, one over another.
class CellCanvas {
public:
    CellCanvas(const Projection& projection, CellRect area)
        : projection_(projection), cells_(area) {}

    CellRect bounds() const { return cells_.bounds(); }
    Cells& cells() { return cells_; }

    void apply(const TileEffect& effect, CellRect area);

    /// Bars the steps, both ways, that cross the shape's outline.
    void add_edge(const Shape& shape);

    Cells finish() &&;

private:
    void bar(CellPos cell, std::uint8_t side);

    Projection projection_;
    Cells cells_;
    // Apart from the edges, since a later effect on a cell replaces them.
    Grid<std::uint8_t, CellSpace> no_entry_;
    Grid<std::uint8_t, CellSpace> no_exit_;
};

}  // namespace libmap
