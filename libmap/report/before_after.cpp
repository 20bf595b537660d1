#include "libmap/report/before_after.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libmap/core/text.hpp"
#include "libmap/render/render.hpp"
#include "libmap/report/panel_sheet.hpp"
#include "libmap/tiling/changes.hpp"

namespace libmap {
namespace {

constexpr Rgba changed_tile_colour{255, 0, 200, 255};
constexpr Rgba changed_cell_colour{0, 225, 255, 255};
constexpr Rgba fault_colour{255, 40, 40, 255};
constexpr Rgba doubt_colour{255, 200, 0, 255};
constexpr Rgba unchanged_shade{16, 17, 20, 150};

/// The most that a panel measures, in pixels. Small art is enlarged up to that.
constexpr int panel_side = 560;
constexpr std::size_t most_close_ups = 6;
/// Tiles that are shown around the changes.
constexpr int context_tiles = 2;

struct ChangedCells {
    BitGrid cells;
    CellRect box;
    std::size_t count = 0;  ///< Of tiles or of cells, whichever was marked.

    void mark(CellRect more) {
        if (cells[more.corner()]) return;
        for (const CellPos cell : more) cells.set(cell, true);
        box = unite(box, more);
        ++count;
    }
    bool has(CellPos cell) const { return cells.bounds().contains(cell) && cells[cell]; }
};

ChangedCells cells_of_changed_tiles(const Scene& before, const Scene& after) {
    ChangedCells changed{BitGrid(cell_bounds(after))};
    std::size_t count = 0;
    for (const tiling::LayerChanges& layer : tiling::changed_tiles(before, after)) {
        for (const TilePos tile : layer.tiles) changed.mark(cells_of(after.projection, tile));
        count += layer.tiles.size();
    }
    changed.count = count;
    return changed;
}

ChangedCells newly_blocked_cells(const Scene& before, const Scene& after) {
    ChangedCells changed{BitGrid(cell_bounds(after))};
    for (const CellPos cell : after.cells.bounds()) {
        if (!after.cells.walkable(cell) && (before.cells.empty() || before.cells.walkable(cell))) {
            changed.mark({cell.x, cell.y, 1, 1});
        }
    }
    return changed;
}

void tint_changes(Canvas& canvas, const ChangedCells& changed, Rgba colour, std::uint8_t alpha) {
    if (changed.count == 0) return;
    tint_cells(canvas, [&](CellPos cell) {
        return changed.has(cell) ? Rgba{colour.r, colour.g, colour.b, alpha} : Rgba{};
    });
}

void outline_changes(Canvas& canvas, const ChangedCells& changed, Rgba colour) {
    if (canvas.view.cell_size() < 4) return tint_changes(canvas, changed, colour, 110);
    outline_cells(
        canvas, changed.box, [&](CellPos cell) { return changed.has(cell); }, colour, 1.5);
}

void ring_findings(Canvas& canvas, const Findings& findings) {
    const double radius = std::max(canvas.view.cell_size() * 0.6, 4.0);
    for (const Finding& finding : findings) {
        if (!finding.cell) continue;
        draw_ring(canvas, canvas.view.centre_of(*finding.cell), radius,
                  finding.severity == Severity::error ? fault_colour : doubt_colour, 2);
    }
}

/// The changes and findings, gathered by where they lie.
struct CloseUp {
    CellRect box;
    std::size_t weight = 0;
};

/// The side, in cells, of the largest square of changes that a panel shows at full size.
int cells_in_close_up(const Projection& projection) {
    const int fitting = panel_side / std::max({projection.tile.width, projection.tile.height, 1});
    return std::clamp(fitting - 2 * context_tiles, 3, 14) * projection.cells_per_tile;
}

/// Covers the marked cells with squares, each of which starts at the first cell that is left.
std::vector<CloseUp> find_close_ups(ChangedCells left, int side) {
    std::vector<CloseUp> found;
    for (const CellPos first : left.box) {
        if (!left.has(first)) continue;
        // The square starts at the leftmost change that is near, so as not to cut a spot in two.
        int start = first.x;
        for (const CellPos cell : CellRect{first.x - side / 2, first.y, side / 2, side}) {
            if (left.has(cell)) start = std::min(start, cell.x);
        }
        CloseUp& close_up = found.emplace_back();
        for (const CellPos cell : CellRect{start, first.y, side, side}) {
            if (!left.has(cell)) continue;
            left.cells.set(cell, false);
            close_up.box = unite(close_up.box, {cell.x, cell.y, 1, 1});
            ++close_up.weight;
        }
    }
    std::ranges::stable_sort(found, std::greater{}, &CloseUp::weight);
    return found;
}

/// A part of the map before, after, and with its marks.
struct ThreeViews {
    Canvas before;
    Canvas after;
    Canvas marked;

    PanelRow titled(std::string title) const {
        return {{"before", before.image}, {"after", after.image}, {std::move(title), marked.image}};
    }
};

struct ChangeViewer {
    const Scene& before;
    const Scene& after;
    const Findings& findings;
    ChangedCells tiles;
    ChangedCells cells;
    RenderOptions options;

    /// With no `box`, the whole map.
    ThreeViews views_of(CellRect box) const {
        const Projection& projection = after.projection;
        const CellRect map = cell_bounds(after);
        RenderOptions shown = options;
        shown.crop = box.empty()
                         ? map
                         : intersect(box.grown(context_tiles * projection.cells_per_tile), map);
        const PixelRect pixels = box_of_cells(projection, *shown.crop);
        const int whole_times = panel_side / std::max({pixels.width, pixels.height, 1});
        shown.scale = std::min(whole_times, 4);

        const Canvas later = render_scene(after, shown);
        Canvas marked = later;
        if (!box.empty()) {
            tint_cells(marked, [&](CellPos cell) {
                return tiles.has(cell) || cells.has(cell) ? Rgba{} : unchanged_shade;
            });
        }
        outline_changes(marked, cells, changed_cell_colour);
        outline_changes(marked, tiles, changed_tile_colour);
        ring_findings(marked, findings);
        return {render_scene(before, shown), later, std::move(marked)};
    }
};

std::vector<LegendEntry> legend_of_changes(const ChangedCells& tiles, const ChangedCells& cells,
                                           const Findings& findings) {
    std::vector<LegendEntry> legend{
        {changed_tile_colour, counted(tiles.count, "tile") + " changed"}};
    if (cells.count > 0)
        legend.push_back({changed_cell_colour, counted(cells.count, "cell") + " blocked"});
    std::size_t faults = 0;
    std::size_t doubts = 0;
    for (const Finding& finding : findings) {
        if (finding.cell) ++(finding.severity == Severity::error ? faults : doubts);
    }
    if (faults > 0) legend.push_back({fault_colour, counted(faults, "error")});
    if (doubts > 0) legend.push_back({doubt_colour, counted(doubts, "warning")});
    return legend;
}

}  // namespace

Image draw_before_after(const Scene& before, const Scene& after, const Findings& findings,
                        const std::vector<std::string>& hide_layers, int threads) {
    const ChangeViewer viewer{before,
                              after,
                              findings,
                              cells_of_changed_tiles(before, after),
                              newly_blocked_cells(before, after),
                              {.size = panel_side,
                               .hide_layers = hide_layers,
                               .background = panel_ground,
                               .legend = false,
                               .roofs = Roofs::off,
                               .threads = threads}};
    ChangedCells marked = viewer.tiles;
    for (const CellPos cell : viewer.cells.box) {
        if (viewer.cells.has(cell)) marked.mark({cell.x, cell.y, 1, 1});
    }
    for (const Finding& finding : findings) {
        if (finding.cell && cell_bounds(after).contains(*finding.cell))
            marked.mark({finding.cell->x, finding.cell->y, 1, 1});
    }

    auto legend = legend_of_changes(viewer.tiles, viewer.cells, findings);
    ThreeViews overview = viewer.views_of(marked.box);
    const int side = cells_in_close_up(after.projection);
    const bool is_close_enough = overview.after.view.scale_x() >= 0.75 ||
                                 std::max(marked.box.width, marked.box.height) <= side;
    if (is_close_enough) return arrange_panels(std::array{overview.titled("changes")}, legend);

    std::vector<PanelRow> rows(1);
    const std::vector<CloseUp> close_ups = find_close_ups(std::move(marked), side);
    for (std::size_t i = 0; i < std::min(close_ups.size(), most_close_ups); ++i) {
        const CellRect box = close_ups[i].box;
        rows.push_back(
            viewer.views_of(box).titled(fmt::format("{}: at {}", i + 1, to_string(box.corner()))));
        const PixelPoint top = overview.marked.view.centre_of(box.corner());
        draw_label(overview.marked, {top.x, std::max(top.y - 16, 0.0)}, std::to_string(i + 1),
                   sheet_ink, 2);
    }
    rows.front() = overview.titled("changes");
    if (close_ups.size() > most_close_ups)
        legend.push_back({{}, fmt::format("{} of {} places", most_close_ups, close_ups.size())});
    return arrange_panels(rows, legend);
}

}  // namespace libmap
