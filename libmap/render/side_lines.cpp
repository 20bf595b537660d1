#include "libmap/render/side_lines.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libmap/scene/barred_sides.hpp"

namespace libmap {
namespace {

constexpr Rgba wall_line{255, 60, 90, 255};
constexpr Rgba one_way_line{255, 225, 60, 255};
constexpr Rgba side_line_rim{16, 16, 24, 255};

/// A side through which no step leaves a cell, in the picture.
struct SideLine {
    PixelPoint from;
    PixelPoint to;
    PixelPoint centre;  ///< Of the cell.
    bool one_way;
};

PixelPoint part_way(PixelPoint from, PixelPoint to, double share) {
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

void add_side_lines(const View& view, const Cells& cells, CellPos cell,
                    std::vector<SideLine>& lines) {
    const PixelPoint centre = view.centre_of(cell);
    const std::vector<PixelPoint> corners = view.corners_of(cell);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const PixelPoint from = corners[i];
        const PixelPoint to = corners[(i + 1) % corners.size()];
        if (from == to) continue;  // A diamond is a hexagon with two sides of no length.
        const CellPos beyond = view.cell_at(from + to - centre);
        const Crossing crossing = crossing_between(cells, cell, beyond);
        if (crossing == Crossing::only_back ||
            (crossing == Crossing::wall && (cell < beyond || !cells.bounds().contains(beyond)))) {
            lines.push_back({from, to, centre, crossing == Crossing::only_back});
        }
    }
}

}  // namespace

void draw_side_lines(Canvas& canvas, const Cells& cells) {
    if (cells.barred().empty()) return;
    const View& view = canvas.view;
    const double size = view.cell_size();
    const double width = std::clamp(size / 8, 1.0, 4.0);
    const bool staggered = is_staggered(view.projection);
    std::vector<SideLine> lines;
    const CellRect seen = view.cells_in(canvas.part().grown(4)).grown(1);
    for (const CellPos cell : intersect(seen, cells.bounds())) {
        // Between staggered cells, a neighbour's side may bar a step too.
        if (staggered || cells.barred()[cell] != 0) add_side_lines(view, cells, cell, lines);
    }
    constexpr double least_detailed = 6;  // pixels to a cell
    if (size >= least_detailed) {
        for (const SideLine& line : lines)
            draw_line(canvas, line.from, line.to, side_line_rim, width + 2);
    }
    for (const auto& [from, to, centre, one_way] : lines) {
        if (one_way && size >= least_detailed) {
            const std::array head{part_way(from, to, 0.25),
                                  part_way(part_way(from, to, 0.5), centre, 0.7),
                                  part_way(from, to, 0.75)};
            draw_polyline(canvas, head, side_line_rim, 2);
            fill_polygon(canvas, head, one_way_line);
        }
        draw_line(canvas, from, to, one_way ? one_way_line : wall_line, width);
    }
}

void add_side_legend(std::vector<LegendEntry>& legend, const Cells& cells) {
    if (!has_barred_sides(cells)) return;
    legend.push_back({wall_line, "wall between cells"});
    legend.push_back({one_way_line, "one-way side"});
}

}  // namespace libmap
