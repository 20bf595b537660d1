#pragma once

#include <array>
#include <functional>

#include "libmap/edit/arguments.hpp"
#include "libmap/scene/scene.hpp"

namespace libmap::editing {

/// The words that start an AREA, besides a bare cell or rectangle.
inline constexpr std::array area_words{"rect", "outline", "line", "brush", "fill"};

/// Where a command works, as it was typed: in cells.
struct Selection {
    enum class Kind : std::uint8_t { rect, outline, line, brush, fill };

    Kind kind = Kind::rect;
    CellRect rectangle;
    std::vector<CellPos> points;
    int radius = 0;
};

/// Reads an AREA. Throws if a cell that it names is outside the map.
Selection read_selection(Arguments& arguments, const Scene& scene);

/// Throws an `Error` that gives the map's extent unless the cells, or a corner of no size, are in
/// it.
void require_inside(const Scene& scene, CellRect cells);

/// Tells whether a fill that started at the first position spreads to the second.
using Spreads = std::function<bool(CellPos, CellPos)>;

/// What is selected on a grid with `scale` cells to each position's side; the results and the
/// arguments of `spreads` are positions of that grid. Runs may overlap. A line has no diagonal
/// steps, so that walls along it join and nothing slips through.
std::vector<CellRun> selected_runs(const Selection& selection, CellRect map, int scale,
                                   const Spreads& spreads);

CellRect box_around(const std::vector<CellRun>& runs);

}  // namespace libmap::editing
