#include "libmap/render/overlays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libmap/render/side_lines.hpp"

namespace libmap {
namespace {

constexpr Rgba walk_overlay{232, 40, 40, 120};
constexpr Rgba fly_overlay{60, 90, 255, 120};
constexpr Rgba both_overlays{170, 50, 200, 150};
constexpr Rgba grid_overlay{16, 18, 24, 110};

Rgba region_colour(RegionKind kind, std::uint8_t alpha = 255) {
    switch (kind) {
        case RegionKind::portal:
            return {70, 220, 255, alpha};
        case RegionKind::spawn:
            return {255, 140, 60, alpha};
        case RegionKind::start:
            return {120, 255, 120, alpha};
        case RegionKind::trigger:
            break;
    }
    return {255, 230, 80, alpha};
}

/// The least of 1, 2, 5, 10, 20… cells that measures at least so many pixels.
int round_cell_step(const View& view, double pixels) {
    const double cells = std::min(pixels / view.cell_size(), 1e8);
    for (int decade = 1;; decade *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (digit * decade >= cells) return digit * decade;
        }
    }
}

int first_multiple(int from, int step) { return floor_div(from + step - 1, step) * step; }

void draw_straight_grid(Canvas& canvas) {
    const View& view = canvas.view;
    const int step = round_cell_step(view, 10);
    const bool upright = view.projection.orientation == Orientation::orthogonal;
    const auto corner = [&](int x, int y) {
        const PixelPoint at = view.corners_of({x, y}).front();
        return upright ? PixelPoint{std::round(at.x) + 0.5, std::round(at.y) + 0.5} : at;
    };
    const CellRect map = view.cells;
    const CellRect seen = view.cells_in(canvas.part().grown(2));
    for (int x = first_multiple(seen.x, step); x <= seen.right() && !seen.empty(); x += step) {
        draw_line(canvas, corner(x, map.y), corner(x, map.bottom()), grid_overlay);
    }
    for (int y = first_multiple(seen.y, step); y <= seen.bottom() && !seen.empty(); y += step) {
        draw_line(canvas, corner(map.x, y), corner(map.right(), y), grid_overlay);
    }
}

/// Staggered cells cannot be joined into larger ones, so a grid that is too fine is left out.
void draw_staggered_grid(Canvas& canvas) {
    if (canvas.view.cell_size() < 4) return;
    Rgba half = grid_overlay;
    half.a /= 2;  // Each side is drawn twice.
    for (const CellPos cell : canvas.view.cells_in(canvas.part().grown(2))) {
        outline_cell(canvas, cell, half);
    }
}

Shape drawn_shape(const Scene& scene, const Region& region) {
    return region.whole_map ? shape_of(scene.projection, cell_bounds(scene)) : region.shape;
}

}  // namespace

std::vector<LegendEntry> overlay_legend(const Scene& scene, const Overlays& overlays) {
    std::vector<LegendEntry> legend;
    if (overlays.height) {
        const Relief relief(scene.cells);
        const int steps = std::min(relief.highest() - relief.lowest(), 4);
        for (int i = 0; i <= steps; ++i) {
            const int height =
                relief.highest() - (relief.highest() - relief.lowest()) * i / std::max(steps, 1);
            legend.push_back({relief.colour_of_height(height), fmt::format("height {}", height)});
        }
    }
    if (overlays.walk) legend.push_back({walk_overlay, "no walking"});
    if (overlays.fly) legend.push_back({fly_overlay, "no flying"});
    if (overlays.walk && overlays.fly) legend.push_back({both_overlays, "neither"});
    if (overlays.walk || overlays.fly) add_side_legend(legend, scene.cells);
    for (const RegionKind kind :
         {RegionKind::start, RegionKind::portal, RegionKind::spawn, RegionKind::trigger}) {
        const auto of_kind = [kind](const Region& region) { return region.kind == kind; };
        if (overlays.regions && std::any_of(scene.regions.begin(), scene.regions.end(), of_kind)) {
            legend.push_back({region_colour(kind), std::string(name_of(kind))});
        }
    }
    return legend;
}

OverlayPlan::OverlayPlan(const Scene& scene, const View& view, const Overlays& overlays,
                         bool legend)
    : scene_(scene), overlays_(overlays), zoom_(view.cell_size() >= 16 ? 2 : 1) {
    if (overlays.walk || overlays.fly || overlays.height) require_cells(scene);
    if (overlays.height) relief_.emplace(scene.cells);
    if (overlays.regions) label_regions(view);
    if (overlays.coords) label_coordinates(view);
    if (!legend) return;
    legend_ = overlay_legend(scene, overlays);
    if (overlays.grid && !is_staggered(view.projection)) {
        legend_.push_back({{}, fmt::format("grid of {0}x{0} cells", round_cell_step(view, 10))});
    }
}

bool OverlayPlan::add_label(const View& view, PixelPoint centre, const std::string& text,
                            Rgba colour) {
    const PixelRect box = label_box(view, centre, text, zoom_);
    if (box.empty()) return false;
    constexpr int side = 256;
    const PixelRect squares{box.x / side, box.y / side, box.width / side + 2, 2};
    for (const PixelPos square : squares) {
        for (const PixelRect other : taken_[square]) {
            if (!intersect(box, other).empty()) return false;
        }
    }
    for (const PixelPos square : squares) taken_[square].push_back(box);
    labels_.push_back({centre, text, colour, box});
    return true;
}

void OverlayPlan::label_regions(const View& view) {
    const CellRect seen = view.cells_in(PixelRect::of(view.size));
    const double line = 12.0 * zoom_;
    for (const Region& region : scene_.regions) {
        const CellRect cells =
            intersect(cell_bounds(view.projection, drawn_shape(scene_, region)), seen);
        if (cells.empty()) continue;
        const PixelPoint first = view.centre_of(cells.corner());
        const PixelPoint last = view.centre_of({cells.right() - 1, cells.bottom() - 1});
        // The name of a small region stands above it, to leave it in sight.
        const double height = last.y - first.y + view.cell_size();
        const double lift = height < 3 * line ? (height + line) / 2 + 2 : 0;
        const std::string text = region.name.empty() ? describe(region) : region.name;
        for (const double shift : {-lift, lift, -lift - line, lift + line}) {
            const PixelPoint centre{(first.x + last.x) / 2, (first.y + last.y) / 2 + shift};
            if (add_label(view, centre, text, region_colour(region.kind))) break;
        }
    }
}

void OverlayPlan::label_coordinates(const View& view) {
    const int step = round_cell_step(view, 64.0 * zoom_);
    const CellRect seen = view.cells_in(PixelRect::of(view.size));
    for (int y = first_multiple(seen.y, step); y < seen.bottom(); y += step) {
        for (int x = first_multiple(seen.x, step); x < seen.right(); x += step) {
            add_label(view, view.centre_of({x, y}), fmt::format("{},{}", x, y),
                      {255, 255, 255, 255});
        }
    }
}

void OverlayPlan::draw(Canvas& canvas) const {
    if (relief_) {
        tint_cells(canvas, [&](CellPos cell) {
            const Rgba ground = relief_->ground(cell);
            return Rgba{ground.r, ground.g, ground.b, 200};
        });
    }
    if (overlays_.walk || overlays_.fly) {
        tint_cells(canvas, [&](CellPos cell) {
            const bool fly = overlays_.fly && scene_.cells.fly_blocked()[cell];
            if (overlays_.walk && !scene_.cells.walkable(cell))
                return fly ? both_overlays : walk_overlay;
            return fly ? fly_overlay : Rgba{};
        });
    }
    if (overlays_.grid) {
        is_staggered(scene_.projection) ? draw_staggered_grid(canvas) : draw_straight_grid(canvas);
    }
    if (overlays_.walk || overlays_.fly) draw_side_lines(canvas, scene_.cells);
    for (const Region& region : scene_.regions) {
        if (!overlays_.regions) break;
        if (!region.whole_map) fill_shape(canvas, region.shape, region_colour(region.kind, 48));
        outline_shape(canvas, drawn_shape(scene_, region), region_colour(region.kind), zoom_);
    }
    for (const Label& label : labels_) {
        if (intersect(label.box, canvas.part()).empty()) continue;
        draw_label(canvas, label.centre, label.text, label.colour, zoom_);
    }
    draw_legend(canvas, legend_);
}

}  // namespace libmap
