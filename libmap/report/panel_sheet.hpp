#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "libmap/render/canvas.hpp"

// What the pictures that set two states of a map side by side have in common.

namespace libmap {

inline constexpr Rgba panel_ground{32, 34, 40, 255};
inline constexpr Rgba sheet_ink{235, 235, 235, 255};

struct Panel {
    std::string title;
    Image image;
};
using PanelRow = std::vector<Panel>;

/// The panels under their titles, in columns of one width, and the legend in a line below them.
Image arrange_panels(std::span<const PanelRow> rows, std::span<const LegendEntry> legend);

/// Draws the border of the cells that are `marked`, as far as they lie `within`.
void outline_cells(Canvas& canvas, CellRect within, const std::function<bool(CellPos)>& marked,
                   Rgba colour, double width);

}  // namespace libmap
