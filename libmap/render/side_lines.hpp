#pragma once

#include <vector>

#include "libmap/render/canvas.hpp"
#include "libmap/scene/cells.hpp"

namespace libmap {

/// Draws a wall between cells as a red line on their common side, and a one-way side as a yellow
/// line with an arrowhead that points the way one may go.
void draw_side_lines(Canvas& canvas, const Cells& cells);

/// Appends the entries for those lines, if the map has a barred side.
void add_side_legend(std::vector<LegendEntry>& legend, const Cells& cells);

}  // namespace libmap
