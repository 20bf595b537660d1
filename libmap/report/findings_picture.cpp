#include "libmap/report/findings_picture.hpp"

#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/render/overlays.hpp"
#include "libmap/render/shown_layers.hpp"
#include "libmap/render/side_lines.hpp"
#include "libmap/scene/map_path.hpp"

namespace libmap {
namespace {

/// Past this many, findings get a ring but no number and no line in the list.
constexpr std::size_t most_listed = 40;

constexpr Rgba sheet_colour{24, 26, 30, 255};

struct ListedFinding {
    const Finding* finding;
    std::vector<CellPos> cells;
    bool from_elsewhere = false;
};

/// The worst first, so that those are the ones listed.
std::vector<ListedFinding> list_findings(const MapFindings& map) {
    const std::string file = map_path(*map.scene);
    std::vector<ListedFinding> listed;
    for (const Finding& finding : map.own) {
        ListedFinding& entry = listed.emplace_back(ListedFinding{&finding});
        if (const auto cell = own_cell(finding)) entry.cells.push_back(*cell);
        if (!file.empty() && finding.landing_map == file) entry.cells.push_back(*finding.cell);
    }
    const std::less<> before;
    for (const Finding* finding : map.landings) {
        const bool is_own =
            !before(finding, map.own.data()) && before(finding, map.own.data() + map.own.size());
        if (!is_own) listed.push_back({finding, {*finding->cell}, true});
    }
    std::stable_sort(listed.begin(), listed.end(), [](const auto& a, const auto& b) {
        return a.finding->severity > b.finding->severity;
    });
    return listed;
}

Rgba severity_colour(Severity severity) {
    if (severity == Severity::error) return {255, 64, 64, 255};
    return severity == Severity::warning ? Rgba{255, 196, 0, 255} : Rgba{96, 190, 255, 255};
}

void ring_finding(Canvas& canvas, const ListedFinding& entry, double radius) {
    constexpr Rgba rim{0, 0, 0, 200};
    const Rgba colour = severity_colour(entry.finding->severity);
    if (entry.finding->landing_map.empty()) {
        for (const CellPos mark : entry.finding->marks) {
            const PixelPoint point = point_in_sight(canvas.view, mark);
            if (!entry.cells.empty()) {
                draw_line(canvas, point_in_sight(canvas.view, entry.cells.front()), point, colour);
            }
            draw_dot(canvas, point, 4, rim);
            draw_dot(canvas, point, 3, colour);
        }
    }
    for (const CellPos cell : entry.cells) {
        const PixelPoint centre = point_in_sight(canvas.view, cell);
        draw_ring(canvas, centre, radius, rim, 5);
        draw_ring(canvas, centre, radius, colour, 3);
    }
}

std::vector<LegendEntry> list_lines(std::span<const ListedFinding> listed) {
    std::vector<LegendEntry> lines;
    for (const auto& [finding, cells, from_elsewhere] : listed) {
        if (lines.size() == most_listed) {
            lines.push_back({{}, fmt::format("and {} more", listed.size() - most_listed)});
            break;
        }
        const std::string origin = utf8(path_from_utf8(finding->place.file).filename());
        lines.push_back({severity_colour(finding->severity),
                         printable(fmt::format("{:2} {}{} [{}]", lines.size() + 1,
                                               from_elsewhere ? origin + ": " : "",
                                               finding->message, finding->rule))});
    }
    if (lines.empty()) lines.push_back({{}, "no findings"});
    return lines;
}

/// Blocked cells are veiled in blue, on which the rings stand out better than on the usual red.
Canvas draw_art_or_cells(const MapFindings& map, int size, int threads) {
    const Scene& scene = *map.scene;
    RenderOptions options{
        .size = size, .background = sheet_colour, .roofs = Roofs::off, .threads = threads};
    if (!scene.cells.empty()) options.hide_layers = map.collision_layers;
    try {
        Canvas canvas = render_scene(scene, options);
        if (scene.cells.empty() || !has_art(scene)) return canvas;
        tint_cells(canvas, [&](CellPos cell) {
            return scene.cells.walkable(cell) ? Rgba{} : Rgba{44, 48, 104, 185};
        });
        return canvas;
    } catch (const Error&) {
        // Checking needs no art, so a checkout without it still gets its pictures.
        if (scene.cells.empty())
            return render_scene({.projection = scene.projection, .bounds = scene.bounds}, options);
        options.cells_only = true;
        return render_scene(scene, options);
    }
}

/// The picture with the lines below it, where they hide nothing.
Image add_list(const Image& picture, std::span<const LegendEntry> lines) {
    constexpr int margin = 8;
    constexpr int widest = 1400;
    const int glyph = text_size("M").height;
    const int pitch = glyph + 3;
    const int indent = margin + glyph + 4;
    const Size top = picture.bounds().size();
    Size size{top.width, top.height + 2 * margin + pitch * static_cast<int>(lines.size())};
    for (const auto& line : lines) {
        size.width =
            std::max(size.width, std::min(indent + text_size(line.text).width + margin, widest));
    }
    Canvas sheet{.view = {.size = size}, .image = Image(PixelRect::of(size), sheet_colour)};
    for (int y = 0; y < top.height; ++y) {
        std::copy(picture.row(y).begin(), picture.row(y).end(), sheet.image.row(y).begin());
    }
    for (int y = top.height + margin; const auto& line : lines) {
        fill_rect(sheet, {margin, y, glyph, glyph}, line.colour);
        draw_text(sheet, {indent, y}, line.text, {235, 235, 235, 255});
        y += pitch;
    }
    return std::move(sheet.image);
}

}  // namespace

void gather_landings(std::span<MapFindings> maps) {
    std::map<std::string, MapFindings*> by_file;
    for (MapFindings& map : maps) by_file.emplace(map_path(*map.scene), &map);
    for (const MapFindings& map : maps) {
        for (const Finding& finding : map.own) {
            if (finding.landing_map.empty() || !finding.cell) continue;
            const auto target = by_file.find(finding.landing_map);
            if (target != by_file.end()) target->second->landings.push_back(&finding);
        }
    }
}

std::optional<CellPos> own_cell(const Finding& finding) {
    if (finding.landing_map.empty()) return finding.cell;
    return finding.marks.empty() ? std::nullopt : std::optional(finding.marks.front());
}

PixelPoint point_in_sight(const View& view, CellPos cell) {
    const PixelPoint point = view.centre_of(cell);
    return {std::clamp<double>(point.x, 0, view.size.width - 1),
            std::clamp<double>(point.y, 0, view.size.height - 1)};
}

int findings_picture_size(const Scene& scene, int most) {
    constexpr int pixels_per_cell = 12;
    constexpr int least = 512;
    const CellRect cells = cell_bounds(scene);
    const int across = scene.projection.orientation == Orientation::isometric
                           ? cells.width + cells.height
                           : std::max(cells.width, cells.height);
    return std::min(std::max(across * pixels_per_cell, least), most);
}

Canvas draw_backdrop(const MapFindings& map, int size, int threads) {
    Canvas canvas = draw_art_or_cells(map, size, threads);
    draw_side_lines(canvas, map.scene->cells);
    OverlayPlan(*map.scene, canvas.view, {.regions = true}, false).draw(canvas);
    return canvas;
}

Image draw_findings(const MapFindings& map, int threads) {
    const int size = findings_picture_size(*map.scene, 2048);
    return draw_findings(map, draw_backdrop(map, size, threads));
}

Image draw_findings(const MapFindings& map, Canvas canvas) {
    const double radius = std::max(canvas.view.cell_size(), 10.0);
    const std::vector<ListedFinding> listed = list_findings(map);
    for (std::size_t i = listed.size(); i > 0; --i) ring_finding(canvas, listed[i - 1], radius);
    std::map<CellPos, std::vector<std::string>> numbers;
    for (std::size_t i = 0; i < std::min(listed.size(), most_listed); ++i) {
        for (const CellPos cell : listed[i].cells) numbers[cell].push_back(std::to_string(i + 1));
    }
    for (const auto& [cell, texts] : numbers) {
        constexpr double gap = 12;
        PixelPoint at = point_in_sight(canvas.view, cell);
        at.y += at.y + radius + 2 * gap < canvas.view.size.height ? radius + gap : -radius - gap;
        draw_label(canvas, at, join(texts, ","), {255, 255, 255, 255}, 2);
    }
    return add_list(canvas.image, list_lines(listed));
}

}  // namespace libmap
