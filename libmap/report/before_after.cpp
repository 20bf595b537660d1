#include "libmap/report/before_after.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/render/render.hpp"

namespace libmap {
namespace {

constexpr Rgba changed_tile_colour{255, 0, 200, 255};
constexpr Rgba changed_cell_colour{0, 225, 255, 255};
constexpr Rgba fault_colour{255, 40, 40, 255};
constexpr Rgba doubt_colour{255, 200, 0, 255};
constexpr Rgba panel_ground{32, 34, 40, 255};

/// The bounds of a panel's longer side, in pixels.
constexpr int smallest_panel = 480;
constexpr int largest_panel = 1400;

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
    const auto old_layers = all_layers(before.layers);
    const auto new_layers = all_layers(after.layers);
    for (std::size_t i = 0; i < std::min(old_layers.size(), new_layers.size()); ++i) {
        const TileGrid& tiles = new_layers[i]->tiles;
        for (const TilePos tile : tiles.bounds()) {
            if (tiles[tile] != old_layers[i]->tiles.value_or(tile))
                changed.mark(cells_of(after.projection, tile));
        }
    }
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

/// Draws only the border around the changes, which leaves the art between to be judged.
void outline_changes(Canvas& canvas, const ChangedCells& changed, Rgba colour) {
    if (canvas.view.cell_size() < 4) return tint_changes(canvas, changed, colour, 110);
    for (const CellPos cell : changed.box) {
        if (!changed.has(cell)) continue;
        const std::vector<PixelPoint> corners = canvas.view.corners_of(cell);
        const PixelPoint centre = canvas.view.centre_of(cell);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const PixelPoint from = corners[i];
            const PixelPoint to = corners[(i + 1) % corners.size()];
            if (!changed.has(canvas.view.cell_at(from + to - centre)))
                draw_line(canvas, from, to, colour, 1.5);
        }
    }
}

void ring_findings(Canvas& canvas, const Findings& findings) {
    const double radius = std::max(canvas.view.cell_size() * 0.6, 4.0);
    for (const Finding& finding : findings) {
        if (!finding.cell) continue;
        draw_ring(canvas, canvas.view.centre_of(*finding.cell), radius,
                  finding.severity == Severity::error ? fault_colour : doubt_colour, 2);
    }
}

RenderOptions panel_options(const Scene& scene, CellRect of_interest, int threads) {
    const CellRect map = cell_bounds(scene);
    const CellRect shown =
        of_interest.empty()
            ? map
            : intersect(of_interest.grown(3 * scene.projection.cells_per_tile), map);
    const PixelRect box = box_of_cells(scene.projection, shown);
    const int side = std::max({box.width, box.height, 1});
    RenderOptions options{.size = largest_panel,
                          .crop = shown,
                          .background = panel_ground,
                          .legend = false,
                          .roofs = Roofs::off,
                          .threads = threads};
    if (side <= largest_panel) {
        const int whole_times = ceil_div(smallest_panel, side);
        options.scale = whole_times;
    }
    return options;
}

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

/// The panels side by side under their titles, and the legend in a row below them.
Image arrange_panels(const Image& before, const Image& after, std::span<const LegendEntry> legend) {
    constexpr int gap = 8;
    constexpr int zoom = 2;
    constexpr Rgba ink{235, 235, 235, 255};
    const int line = text_size("A", zoom).height;
    const Size panel = after.bounds().size();
    const int column = std::max(panel.width, smallest_panel) + gap;
    const PixelRect all{0, 0, 2 * column + gap, panel.height + 2 * line + 4 * gap};
    Canvas sheet{.view = {.area = all, .size = all.size()}, .image = Image(all, {16, 17, 20, 255})};
    for (const bool first : {true, false}) {
        const PixelPos corner{first ? gap : gap + column, line + 2 * gap};
        const Image& image = first ? before : after;
        draw_text(sheet, {corner.x, gap}, first ? "before" : "after", ink, zoom);
        for (const PixelPos pixel : intersect(image.bounds(), after.bounds()))
            sheet.image[corner + pixel] = image[pixel];
    }
    PixelPos pen{gap, all.height - gap - line};
    for (const LegendEntry& entry : legend) {
        fill_rect(sheet, {pen.x, pen.y, line, line}, entry.colour);
        draw_text(sheet, {pen.x + line + gap, pen.y}, entry.text, ink, zoom);
        pen.x += line + 3 * gap + text_size(entry.text, zoom).width;
    }
    return std::move(sheet.image);
}

}  // namespace

Image draw_before_after(const Scene& before, const Scene& after, const Findings& findings,
                        const std::vector<std::string>& hide_layers, int threads) {
    const ChangedCells tiles = cells_of_changed_tiles(before, after);
    const ChangedCells cells = newly_blocked_cells(before, after);
    CellRect of_interest = unite(tiles.box, cells.box);
    for (const Finding& finding : findings) {
        if (finding.cell)
            of_interest = unite(of_interest, intersect({finding.cell->x, finding.cell->y, 1, 1},
                                                       cell_bounds(after)));
    }
    RenderOptions options = panel_options(after, of_interest, threads);
    options.hide_layers = hide_layers;
    Canvas left = render_scene(before, options);
    Canvas right = render_scene(after, options);
    tint_changes(left, tiles, changed_tile_colour, 60);
    for (Canvas* panel : {&left, &right}) {
        outline_changes(*panel, cells, changed_cell_colour);
        outline_changes(*panel, tiles, changed_tile_colour);
        ring_findings(*panel, findings);
    }
    return arrange_panels(left.image, right.image, legend_of_changes(tiles, cells, findings));
}

}  // namespace libmap
