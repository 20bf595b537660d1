#include "libmap/report/walk_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "libmap/core/text.hpp"
#include "libmap/nav/route_end.hpp"
#include "libmap/render/side_lines.hpp"
#include "libmap/report/findings_picture.hpp"
#include "libmap/report/terminal_map.hpp"

namespace libmap {
namespace {

constexpr Rgba walk_outline{16, 16, 24, 255};
constexpr Rgba walk_route{255, 255, 255, 255};
constexpr Rgba walk_obstacle{255, 40, 40, 255};

/// The largest area is green. No tint is red, which is left to findings.
Rgba area_tint(const Areas& areas, int area) {
    constexpr std::array<Rgba, 7> tints{{{50, 120, 255, 150},
                                         {255, 150, 20, 150},
                                         {190, 80, 255, 150},
                                         {0, 210, 210, 150},
                                         {240, 230, 50, 150},
                                         {255, 120, 200, 150},
                                         {130, 130, 255, 150}}};
    if (area == no_area) return {};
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

/// Fills the cells that a finding points out: those to open, or those that leak.
void paint_marks(Canvas& canvas, std::span<const CellPos> marks) {
    for (const CellPos cell : marks) {
        fill_cell(canvas, cell, walk_obstacle);
        if (canvas.view.cell_size() < 4)
            draw_dot(canvas, canvas.view.centre_of(cell), 2, walk_obstacle);
    }
}

std::vector<LegendEntry> area_legend(const Areas& areas) {
    std::vector<int> all(areas.count());
    std::iota(all.begin(), all.end(), 0);
    const std::vector<int> listed = largest_among(areas, all, 4);
    std::vector<LegendEntry> legend;
    for (const int area : listed) {
        Rgba colour = area_tint(areas, area);
        colour.a = 255;
        legend.push_back(
            {colour, fmt::format("area {}: {}", area + 1, counted(areas.size(area), "cell"))});
    }
    if (all.size() > listed.size())
        legend.push_back({{}, counted(all.size() - listed.size(), "smaller area")});
    return legend;
}

/// A part of the map that a terminal can hold.
CellRect terminal_part(const WalkReport& report) {
    const CellRect map = report.scene.cells.bounds();
    CellPos focus = map.corner();
    const auto located = std::find_if(
        report.findings.begin(), report.findings.end(),
        [](const Finding& finding) { return finding.cell && finding.landing_map.empty(); });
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
    Findings findings = report.findings;
    const MapFindings map{&report.scene, findings, report.collision_layers};
    Canvas canvas =
        draw_backdrop(map, size > 0 ? size : findings_picture_size(report.scene, 2048), threads);
    tint_cells(canvas,
               [&](CellPos cell) { return area_tint(report.areas, report.areas.area_at(cell)); });
    draw_side_lines(canvas, report.scene.cells);  // Again, since the tints have dulled them.
    std::vector<LegendEntry> legend = area_legend(report.areas);
    add_side_legend(legend, report.scene.cells);
    for (const Route& route : report.routes) {
        paint_route(canvas, route);
        legend.push_back({walk_route, fmt::format("route of length {:.2f}", route.length)});
    }
    for (Finding& finding : findings) {
        if (finding.landing_map.empty()) paint_marks(canvas, std::exchange(finding.marks, {}));
    }
    draw_legend(canvas, legend);
    return draw_findings(map, std::move(canvas));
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
        if (finding.severity == Severity::note || !finding.landing_map.empty()) continue;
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
