#include "libmap/report/walk_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "libmap/core/text.hpp"
#include "libmap/render/render.hpp"
#include "libmap/report/terminal_map.hpp"

namespace libmap {
namespace {

constexpr Rgba walk_outline{16, 16, 24, 255};
constexpr Rgba walk_route{255, 255, 255, 255};
constexpr std::array<Rgba, 3> walk_alarms{
    {{90, 220, 255, 255}, {255, 200, 40, 255}, {255, 48, 48, 255}}};  // By severity.

/// The largest area is green. No tint is red, which is left to findings.
Rgba area_tint(const Areas& areas, int area) {
    constexpr std::array<Rgba, 7> tints{{{50, 120, 255, 150},
                                         {255, 150, 20, 150},
                                         {190, 80, 255, 150},
                                         {0, 210, 210, 150},
                                         {240, 230, 50, 150},
                                         {255, 120, 200, 150},
                                         {130, 130, 255, 150}}};
    if (area == no_area) return {0, 0, 0, 96};
    return area == areas.largest() ? Rgba{50, 210, 90, 96} : tints[area % tints.size()];
}

void paint_route(Canvas& canvas, const Route& route) {
    const double width = std::clamp(canvas.view.cell_size() / 4, 1.5, 5.0);
    draw_route(canvas, route.cells, walk_outline, width + 2);
    draw_route(canvas, route.cells, walk_route, width);
    draw_dot(canvas, canvas.view.centre_of(route.cells.front()), 2 * width + 1, walk_outline);
    draw_dot(canvas, canvas.view.centre_of(route.cells.front()), 2 * width, walk_route);
    draw_ring(canvas, canvas.view.centre_of(route.cells.back()), 2 * width + 1, walk_outline,
              width + 2);
    draw_ring(canvas, canvas.view.centre_of(route.cells.back()), 2 * width + 1, walk_route, width);
}

void paint_finding(Canvas& canvas, const Finding& finding, std::size_t number) {
    const Rgba colour = walk_alarms[static_cast<int>(finding.severity)];
    const double cell_size = canvas.view.cell_size();
    for (const CellPos cell : finding.marks) {
        fill_cell(canvas, cell, colour);
        if (cell_size < 4) draw_dot(canvas, canvas.view.centre_of(cell), 2, colour);
    }
    const PixelPoint centre = canvas.view.centre_of(*finding.cell);
    const double radius = std::max(cell_size, 8.0);
    draw_ring(canvas, centre, radius, walk_outline, 4);
    draw_ring(canvas, centre, radius, colour, 2);
    const PixelPoint above{centre.x, std::max(centre.y - radius - 9, 0.0)};
    draw_label(canvas, above, std::to_string(number), colour);
}

std::vector<LegendEntry> area_legend(const Areas& areas) {
    std::vector<int> order(areas.count());
    std::iota(order.begin(), order.end(), 0);
    const auto listed = std::span(order).first(std::min<std::size_t>(order.size(), 4));
    std::partial_sort(listed.begin(), listed.end(), std::span(order).end(), [&](int a, int b) {
        return std::pair(areas.size(b), a) < std::pair(areas.size(a), b);
    });
    std::vector<LegendEntry> legend;
    for (const int area : listed) {
        Rgba colour = area_tint(areas, area);
        colour.a = 255;
        legend.push_back(
            {colour, fmt::format("area {}: {}", area + 1, counted(areas.size(area), "cell"))});
    }
    if (order.size() > listed.size())
        legend.push_back({{}, counted(order.size() - listed.size(), "smaller area")});
    return legend;
}

/// A part of the map that a terminal can hold.
CellRect terminal_part(const WalkReport& report) {
    const CellRect map = report.scene.cells.bounds();
    CellPos focus = map.corner();
    const auto located =
        std::find_if(report.findings.begin(), report.findings.end(),
                     [](const Finding& finding) { return finding.cell.has_value(); });
    if (located != report.findings.end()) {
        focus = located->marks.empty() ? *located->cell : located->marks.front();
    } else if (!report.routes.empty()) {
        focus = report.routes.front().cells.front();
    }
    const Size size{std::min(map.width, 160), std::min(map.height, 160)};
    return {std::clamp(focus.x - size.width / 2, map.x, map.right() - size.width),
            std::clamp(focus.y - size.height / 2, map.y, map.bottom() - size.height), size.width,
            size.height};
}

}  // namespace

Image walk_picture(const WalkReport& report, int size, int threads) {
    const CellRect bounds = report.scene.cells.bounds();
    RenderOptions options;
    options.size =
        size > 0 ? size : std::clamp(10 * std::max(bounds.width, bounds.height), 640, 2048);
    options.hide_layers = {"collision"};
    options.background = walk_outline;
    options.roofs = Roofs::off;
    options.overlays.regions = true;
    options.legend = false;
    options.threads = threads;
    Canvas canvas = render_scene(report.scene, options);

    tint_cells(canvas,
               [&](CellPos cell) { return area_tint(report.areas, report.areas.area_at(cell)); });
    std::vector<LegendEntry> legend = area_legend(report.areas);
    for (const Route& route : report.routes) {
        paint_route(canvas, route);
        legend.push_back({walk_route, fmt::format("route of length {:.2f}", route.length)});
    }
    std::size_t number = 0;
    for (const Finding& finding : report.findings) {
        if (!finding.cell || !finding.landing_map.empty()) continue;
        paint_finding(canvas, finding, ++number);
        legend.push_back(
            {walk_alarms[static_cast<int>(finding.severity)],
             fmt::format("{}: {} at {}", number, finding.rule, to_string(*finding.cell))});
    }
    draw_legend(canvas, legend);
    return std::move(canvas.image);
}

std::string walk_text(const WalkReport& report, bool colour) {
    TerminalMapOptions options{.part = terminal_part(report),
                               .colour = colour,
                               .coordinates = true,
                               .areas = &report.areas};
    for (const Route& route : report.routes) {
        for (const CellPos cell : route.cells) options.marks.push_back({cell, '*'});
        options.marks.push_back({route.cells.front(), 'A'});
        options.marks.push_back({route.cells.back(), 'B'});
    }
    for (const Finding& finding : report.findings) {
        if (finding.severity == Severity::note) continue;
        for (const CellPos cell : finding.marks)
            options.marks.push_back({cell, 'X', finding.severity});
        if (finding.cell) options.marks.push_back({*finding.cell, '!', finding.severity});
    }
    std::string text = terminal_map(report.scene, options);
    const CellRect bounds = report.scene.cells.bounds();
    if (*options.part != bounds) {
        text += fmt::format("(a part of {}x{} cells; a picture shows them all)\n", bounds.width,
                            bounds.height);
    }
    return text;
}

}  // namespace libmap
