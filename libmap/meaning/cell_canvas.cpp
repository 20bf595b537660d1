#include "libmap/meaning/cell_canvas.hpp"

#include <algorithm>

namespace libmap {
namespace {

void fill_bits(BitGrid& plane, CellRect area, bool value) {
    const int left = area.x - plane.bounds().x;
    const int right = left + area.width;
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::span<std::uint64_t> words = plane.row(y);
        for (int x = left, count = 0; x < right; x += count) {
            count = std::min(64 - x % 64, right - x);
            const std::uint64_t mask = ~std::uint64_t{0} >> (64 - count) << x % 64;
            words[x / 64] = value ? words[x / 64] | mask : words[x / 64] & ~mask;
        }
    }
}

bool is_left_of(PlanePoint point, PlanePoint from, PlanePoint to) {
    return (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
}

bool lines_cross(PlanePoint a, PlanePoint b, PlanePoint from, PlanePoint to) {
    return is_left_of(a, from, to) != is_left_of(b, from, to) &&
           is_left_of(from, a, b) != is_left_of(to, a, b);
}

}  // namespace

void CellCanvas::apply(const TileEffect& effect, CellRect area) {
    area = intersect(area, bounds());
    const auto fill = [&](BitGrid& plane, bool blocks) {
        if (blocks || effect.clears) fill_bits(plane, area, blocks);
    };
    fill(cells_.walk_blocked(), effect.blocks_walking);
    fill(cells_.fly_blocked(), effect.blocks_flying);
    if (effect.height) {
        for (const CellPos cell : area) cells_.edit_heights()[cell] = *effect.height;
    }
    if ((effect.no_entry | effect.no_exit) != 0 && no_entry_.empty())
        no_entry_ = no_exit_ = Grid<std::uint8_t, CellSpace>(bounds());
    if (no_entry_.empty() || (!effect.clears && effect.no_exit == 0)) return;
    for (const CellPos cell : area) {
        if (effect.clears) no_entry_[cell] = effect.no_entry;
        no_exit_[cell] = effect.no_exit;
    }
}

void CellCanvas::add_edge(const Shape& shape) {
    std::vector<PlanePoint> points = outline_of(projection_, shape);
    if (shape.kind != ShapeKind::polyline) points.push_back(points.front());
    // A line through the centres of cells passes them all on one side, and so leaves no gap.
    const auto centre = [&](CellPos cell) {
        return cell_centre(projection_, cell) + PlanePoint{1.0 / 1024, 1.0 / 1531};
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Shape line{.kind = ShapeKind::polyline, .points = {points[i - 1], points[i]}};
        for (const CellRun run : cell_runs(projection_, line, bounds().grown(1))) {
            for (const CellPos cell : CellRect{run.left, run.y, run.right - run.left, 1}) {
                for (const SideStep step : side_steps) {
                    const CellPos next = cell + step.offset;
                    if (!lines_cross(centre(cell), centre(next), points[i - 1], points[i]))
                        continue;
                    bar(cell, step.leaves);
                    bar(next, step.enters);
                }
            }
        }
    }
}

void CellCanvas::bar(CellPos cell, std::uint8_t side) {
    if (bounds().contains(cell)) cells_.edit_barred()[cell] |= side;
}

Cells CellCanvas::finish() && {
    for (const CellPos cell : no_entry_.bounds()) {
        if ((no_entry_[cell] | no_exit_[cell]) == 0) continue;
        for (const SideStep step : side_steps) {
            if ((no_exit_[cell] & step.leaves) != 0) bar(cell, step.leaves);
            if ((no_entry_[cell] & step.leaves) != 0) bar(cell + step.offset, step.enters);
        }
    }
    return std::move(cells_);
}

}  // namespace libmap
