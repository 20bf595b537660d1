#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/repair.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/meaning/subject.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap::lint {
namespace {

std::string_view axes_of(bool across, bool down, std::string_view x, std::string_view y,
                         std::string_view both) {
    if (across && down) return both;
    return across ? x : y;
}

Finding inverted_finding(const Scene& scene, const Region& region) {
    const bool across = region.shape.width < 0;
    const bool down = region.shape.height < 0;
    Finding finding =
        make_finding(rules::region_inverted, region,
                     fmt::format("{} is inverted: {}", describe(region),
                                 axes_of(across, down, "its right is before its left",
                                         "its bottom is above its top", "its corners are swapped")),
                     cell_of(scene, region));
    finding.help = fmt::format("swap {}; --fix does that",
                               axes_of(across, down, "left and right", "top and bottom",
                                       "left with right and top with bottom"));
    return finding;
}

bool has_no_area(const Region& region) {
    const Shape& shape = region.shape;
    return !region.whole_map && shape.kind == ShapeKind::rectangle &&
           (shape.width == 0 || shape.height == 0);
}

Finding empty_finding(const Scene& scene, const Region& region) {
    const bool across = region.shape.width == 0;
    const bool down = region.shape.height == 0;
    Finding finding = make_finding(rules::region_empty, region,
                                   fmt::format("{} has no {}", describe(region),
                                               axes_of(across, down, "width", "height", "area")),
                                   cell_of(scene, region));
    finding.help = fmt::format("move its {} out by at least one cell",
                               axes_of(across, down, "right", "bottom", "right and bottom"));
    return finding;
}

/// Whether the shape's outline stays on the map. It may then still hold the centres of cells in
/// the notches along a staggered edge, which is nobody's mistake.
bool is_drawn_on_map(const Scene& scene, const Shape& shape) {
    Projection plane = scene.projection;
    plane.skew = {};
    if (plane.orientation == Orientation::isometric) {
        plane = {.tile = {plane.tile.height, plane.tile.height}};
    }
    const PixelRect map = pixel_bounds(plane, scene.bounds);
    const auto outline = outline_of(scene.projection, shape);
    return std::all_of(outline.begin(), outline.end(), [&](PlanePoint p) {
        return p.x >= map.x && p.y >= map.y && p.x <= map.right() && p.y <= map.bottom();
    });
}

std::optional<Finding> bounds_finding(const Scene& scene, const Region& region,
                                      const RegionCells& cells) {
    const CellRect map = cell_bounds(scene);
    if (region.whole_map) return std::nullopt;
    const CellRect box = cell_bounds(scene.projection, region.shape);
    if (!cells.empty() && (intersect(box, map) == box || is_drawn_on_map(scene, region.shape))) {
        return std::nullopt;
    }
    Finding finding = make_finding(
        rules::region_out_of_bounds, region,
        fmt::format("{} lies {} the map, {}", describe(region),
                    cells.empty() ? "outside" : "partly outside",
                    box.area() == 1 ? "at " + to_string(box.corner()) : "from " + extent_of(box)),
        cell_of(scene, region));
    if (!cells.empty()) finding.severity = std::min(finding.severity, Severity::warning);
    finding.help = "keep it within the cells " + extent_of(map);
    return finding;
}

Finding blocked_finding(const Scene& scene, const WalkGrid& grid, const Region& region,
                        CellRect box) {
    const CellPos cell = cell_of(scene, region);
    Finding finding = make_finding(
        rules::region_blocked, region,
        box.area() == 1
            ? fmt::format("{} is on the blocked cell {}", describe(region), to_string(cell))
            : fmt::format("{} has no open cell, from {}", describe(region), extent_of(box)),
        cell);
    const bool is_spot = region.kind == RegionKind::spawn &&
                         region.shape.kind == ShapeKind::point && !region.whole_map;
    if (is_spot || region.conditional) {
        finding.severity = std::min(finding.severity, Severity::warning);
    }
    finding.help = nearest_open_help(grid, {box.x + box.width / 2, box.y + box.height / 2});
    if (!is_spot && !region.conditional && declared_entry_of(scene, region) != nullptr)
        finding.help += "; if players use it from beside it, make its entry `conditional`";
    return finding;
}

/// A game that makes doors of single tiles has a wide door as several, of which some may lie in
/// the wall, as part of one rectangle may.
bool is_end_of_open_door(const World& world, int map, const Region& region, CellRect box) {
    if (region.kind != RegionKind::portal || region.origin == Origin::own || box.area() > 1)
        return false;
    for (const CellPos cell : box.grown(1)) {
        if (!world.grid(map).open(cell)) continue;
        const auto other = world.portals(map).first_at(cell);
        if (other && world.scene(map).regions[*other].target == region.target) return true;
    }
    return false;
}

Finding no_cells_finding(const Scene& scene) {
    Finding finding = make_finding(
        rules::cells_unknown, Place{},
        "the map does not say which cells are blocked, so nothing was checked against them");
    finding.help = scene.layers.empty()
                       ? "put its .map or .nav beside it"
                       : "name a layer with --collision-layer, or see mapinfo --suggest-config";
    finding.members = {plain_name_of(scene)};
    return finding;
}

}  // namespace

Findings check_regions(const World& world, int map) {
    const Scene& scene = world.scene(map);
    Findings findings;
    if (scene.cells.empty() &&
        !(scene.regions.empty() && scene.entities.empty() && world.passages_to(map).empty())) {
        findings.push_back(no_cells_finding(scene));
    }
    const WalkGrid* grid = scene.regions.empty() ? nullptr : &world.grid(map);
    for (const Region& region : scene.regions) {
        if (repeats_object(scene, region)) continue;
        if (is_inverted(region)) findings.push_back(inverted_finding(scene, region));
        if (has_no_area(region)) {
            findings.push_back(empty_finding(scene, region));
            continue;
        }
        if (!has_known_size(scene)) continue;
        const RegionCells cells(scene, region);
        if (auto finding = bounds_finding(scene, region, cells)) {
            findings.push_back(std::move(*finding));
        }
        if (!cells.empty() && !first_open_cell(*grid, cells) &&
            !is_end_of_open_door(world, map, region, cells.box())) {
            findings.push_back(blocked_finding(scene, *grid, region, cells.box()));
        }
    }
    return findings;
}

}  // namespace libmap::lint
