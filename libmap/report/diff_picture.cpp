#include "libmap/report/diff_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "libmap/core/text.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/nav/search/step_search.hpp"
#include "libmap/render/render.hpp"
#include "libmap/render/side_lines.hpp"
#include "libmap/report/panel_sheet.hpp"

namespace libmap {
namespace {

constexpr Size diff_panel{600, 400};
constexpr std::size_t most_diff_rows = 6;

/// Cells to mark in one colour.
struct DiffMark {
    LegendEntry entry;
    std::vector<CellRun> before;
    std::vector<CellRun> after;
    /// An area is only the result of a change, which may lie far from most of it.
    bool is_spot = true;
};

DiffMark mark_for(const PlayerChange& change) {
    const auto mark = [&](Rgba colour, const char* text, bool is_spot = true) {
        return DiffMark{{colour, text}, change.before, change.after, is_spot};
    };
    switch (change.kind) {
        case ChangeKind::cells_opened:
            return {{{60, 255, 90, 255}, "opened"}, {}, change.after};
        case ChangeKind::cells_closed:
            return {{{255, 40, 40, 255}, "closed"}, {}, change.after};
        case ChangeKind::sides_changed:
            return mark({255, 255, 255, 255}, "barred sides");
        case ChangeKind::area_cut_off:
            return mark({255, 190, 0, 255}, "cut off", false);
        case ChangeKind::area_joined:
            return mark({90, 120, 255, 255}, "joined", false);
        default:
            return mark({0, 225, 255, 255}, "door");
    }
}

Canvas draw_window(const Scene& scene, PixelRect window, int size, int threads) {
    RenderOptions options{.size = size,
                          .window = window,
                          .hide_layers = marker_layer_names(scene),
                          .background = panel_ground,
                          .roofs = Roofs::off,
                          .threads = threads};
    try {
        return render_scene(scene, options);
    } catch (const Error&) {
        if (scene.cells.empty()) throw;
        options.cells_only = true;
        return render_scene(scene, options);
    }
}

/// The cells that look different, whether for their tiles, their objects or the art itself.
DiffMark repainted_cells(const Scene& before, const Scene& after, PixelRect whole, int threads) {
    DiffMark mark{{{255, 0, 200, 255}, "repainted"}};
    if (before.projection != after.projection) return mark;
    const CellRect cells = cell_bounds(after);
    const int size = std::min(
        {std::max(whole.width, whole.height), 8 * std::max({cells.width, cells.height, 1}), 4096});
    const Canvas old_look = draw_window(before, whole, size, threads);
    const Canvas new_look = draw_window(after, whole, size, threads);
    BitGrid changed(cells);
    for (const PixelPos pixel : new_look.image.bounds()) {
        if (new_look.image[pixel] == old_look.image[pixel]) continue;
        const CellPos cell = new_look.view.cell_at({pixel.x + 0.5, pixel.y + 0.5});
        if (cells.contains(cell)) changed.set(cell, true);
    }
    for (const CellPos cell : cells) {
        if (changed[cell]) append_cell(mark.after, cell);
    }
    return mark;
}

/// Marked cells that lie near each other.
struct DiffSpot {
    CellRect box;
    std::size_t first_mark = 0;
};

/// Those of the earlier marks first. Cells are gathered in squares, and squares that touch are
/// joined.
std::vector<DiffSpot> spots_of_marks(std::span<const DiffMark> marks, int side) {
    std::map<CellPos, DiffSpot> squares;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (!marks[i].is_spot) continue;
        for (const auto* runs : {&marks[i].before, &marks[i].after}) {
            for (const CellRun run : *runs) {
                for (int x = run.left; x < run.right; ++x) {
                    const CellPos square{floor_div(x, side), floor_div(run.y, side)};
                    CellRect& box = squares.try_emplace(square, DiffSpot{{}, i}).first->second.box;
                    box = unite(box, {x, run.y, 1, 1});
                }
            }
        }
    }
    std::vector<DiffSpot> spots;
    while (!squares.empty()) {
        DiffSpot spot = squares.begin()->second;
        for (std::vector<CellPos> open{squares.begin()->first}; !open.empty();) {
            const CellPos at = open.back();
            open.pop_back();
            const auto square = squares.extract(at);
            if (square.empty()) continue;
            spot = {unite(spot.box, square.mapped().box),
                    std::min(spot.first_mark, square.mapped().first_mark)};
            for (const CellPos next : CellRect{at.x - 1, at.y - 1, 3, 3}) open.push_back(next);
        }
        spots.push_back(spot);
    }
    std::stable_sort(spots.begin(), spots.end(),
                     [](const auto& a, const auto& b) { return a.first_mark < b.first_mark; });
    return spots;
}

/// A window of a panel's shape around `box`. A small one is enlarged a whole number of times.
PixelRect window_around(PixelRect box) {
    const double shrink =
        std::max(1.0 * box.width / diff_panel.width, 1.0 * box.height / diff_panel.height);
    const double step = shrink > 1 ? shrink : 1 / std::min(std::floor(1 / shrink), 4.0);
    const int width = static_cast<int>(std::ceil(diff_panel.width * step));
    const int height = static_cast<int>(std::ceil(diff_panel.height * step));
    return {box.x - (width - box.width) / 2, box.y - (height - box.height) / 2, width, height};
}

/// A light tint and a border leave the art to be judged.
void mark_cells(Canvas& canvas, const std::vector<CellRun>& runs, Rgba colour) {
    const CellRect seen = canvas.view.cells_in(canvas.part());
    const auto has = [&](CellPos cell) { return nav::runs_hold(runs, cell); };
    for (const CellRun run : runs) {
        const CellRect cells{run.left, run.y, run.right - run.left, 1};
        for (const CellPos cell : intersect(cells, seen))
            fill_cell(canvas, cell, {colour.r, colour.g, colour.b, 50});
        outline_cells(canvas, cells, has, colour, 2);
    }
}

struct DiffRow {
    std::optional<CellRect> cells;  ///< None for the whole map.
    std::string caption;
};

std::vector<DiffRow> rows_for(std::span<const DiffMark> marks, int cells_per_tile) {
    const std::vector<DiffSpot> spots = spots_of_marks(marks, 6 * cells_per_tile);
    std::vector<DiffRow> rows;
    if (spots.empty()) rows.push_back({{}, "whole map"});
    if (spots.size() > most_diff_rows)
        rows.push_back({{}, fmt::format("all {} spots", spots.size())});
    for (const DiffSpot& spot : spots) {
        if (rows.size() == most_diff_rows) break;
        rows.push_back({spot.box.grown(3 * cells_per_tile),
                        spot.box.area() == 1 ? to_string(spot.box.corner()) : extent_of(spot.box)});
    }
    return rows;
}

}  // namespace

Image draw_diff(const Scene& before, const Scene& after, std::span<const PlayerChange> changes,
                int threads) {
    const PixelRect whole = unite(unite(pixel_bounds(before), pixel_bounds(after)), {0, 0, 1, 1});
    std::vector<DiffMark> marks;
    for (const PlayerChange& change : changes) marks.push_back(mark_for(change));
    marks.push_back(repainted_cells(before, after, whole, threads));

    std::vector<PanelRow> rows;
    for (const auto& [cells, caption] : rows_for(marks, after.projection.cells_per_tile)) {
        PanelRow& row = rows.emplace_back();
        for (const bool is_old : {true, false}) {
            const Scene& scene = is_old ? before : after;
            const PixelRect window =
                window_around(cells ? box_of_cells(scene.projection, *cells) : whole);
            Canvas panel = draw_window(scene, window, diff_panel.width, threads);
            draw_side_lines(panel, scene.cells);
            for (const auto& mark : std::views::reverse(marks))
                mark_cells(panel, is_old ? mark.before : mark.after, mark.entry.colour);
            row.push_back({(is_old ? "before: " : "after: ") + caption, std::move(panel.image)});
        }
    }
    std::vector<LegendEntry> legend;
    for (const DiffMark& mark : marks) {
        const bool is_new = std::ranges::count(legend, mark.entry.text, &LegendEntry::text) == 0;
        if (is_new && !(mark.before.empty() && mark.after.empty())) legend.push_back(mark.entry);
    }
    return arrange_panels(rows, legend);
}

}  // namespace libmap
