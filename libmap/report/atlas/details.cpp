#include "libmap/report/atlas/details.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "libmap/report/finding_ids.hpp"
#include "libmap/report/findings_picture.hpp"
#include "libmap/scene/map_path.hpp"

namespace libmap {
namespace {

SiteJson site_cell(std::optional<CellPos> cell) {
    return cell ? SiteJson{cell->x, cell->y} : SiteJson();
}

/// Lists of numbers are most of a map's details, and far quicker to write as text than as JSON
/// values. Blanks part the numbers, and semicolons end the lists.
void add_numbers(std::string& text, std::initializer_list<int> numbers) {
    for (const int number : numbers) {
        if (!text.empty() && text.back() != ';') text += ' ';
        text += fmt::format_int(number).c_str();
    }
}

/// Each row as lengths and areas by turns. Areas count from 1, and 0 is blocked.
std::string area_rows(const World& world, int map) {
    std::string rows;
    const CellRect cells = world.scene(map).cells.bounds();
    if (cells.empty()) return rows;
    const Areas& areas = world.areas(map);
    for (int y = cells.y; y < cells.bottom(); ++y, rows += ';') {
        for (int x = cells.x; x < cells.right();) {
            const int start = x;
            const int area = areas.area_at({x, y});
            while (x < cells.right() && areas.area_at({x, y}) == area) ++x;
            add_numbers(rows, {x - start, area + 1});
        }
    }
    return rows;
}

std::string barred_list(const Cells& cells) {
    std::string list;
    for (const CellPos cell : cells.barred().bounds()) {
        const int sides = cells.barred()[cell];
        if (sides == 0 || !cells.walkable(cell)) continue;
        add_numbers(list, {cell.x, cell.y, sides});
        list += ';';
    }
    return list;
}

SiteJson outline_json(const View& view, std::span<const PlanePoint> points) {
    SiteJson outline = SiteJson::array();
    for (const PlanePoint point : points) {
        const PixelPoint at = view.to_picture(point);
        outline.push_back({std::round(at.x), std::round(at.y)});
    }
    return outline;
}

/// One of the shape's own cells, near its middle, unless it lies outside the map.
CellPos middle_cell(const Scene& scene, const Shape& shape) {
    const auto runs = cell_runs(scene.projection, shape, cell_bounds(scene));
    if (runs.empty()) return cell_bounds(scene.projection, shape).corner();
    const CellRun run = runs[(runs.size() - 1) / 2];
    return {run.left + (run.right - 1 - run.left) / 2, run.y};
}

SiteJson region_json(const Scene& scene, const Region& region, const View& view) {
    const Shape shape =
        region.whole_map ? shape_of(scene.projection, cell_bounds(scene)) : region.shape;
    const CellPos cell = middle_cell(scene, shape);
    const Shape drawn =
        shape.kind == ShapeKind::point ? shape_of(scene.projection, {cell.x, cell.y, 1, 1}) : shape;
    return {{"kind", name_of(region.kind)},
            {"name", region.name.empty() ? describe(region) : region.name},
            {"cell", site_cell(cell)},
            {"outline", outline_json(view, outline_of(scene.projection, drawn))},
            {"closed", shape.kind != ShapeKind::polyline},
            {"whole_map", region.whole_map}};
}

SiteJson entity_json(const Entity& entity, const View& view) {
    const CellPos cell = cell_at(view.projection, entity.points.front());
    const bool route = entity.points.size() > 1;
    const Shape square = shape_of(view.projection, {cell.x, cell.y, 1, 1});
    return {{"kind", name_of(entity.kind)},
            {"name", entity.name.empty() ? describe(entity) : entity.name},
            {"cell", site_cell(cell)},
            {"outline",
             outline_json(view, route ? entity.points : outline_of(view.projection, square))},
            {"closed", !route}};
}

}  // namespace

SiteJson map_details(const World& world, int map, const View& view) {
    const Scene& scene = world.scene(map);
    SiteJson regions = SiteJson::array();
    for (const Region& region : scene.regions) regions.push_back(region_json(scene, region, view));
    for (const Passage& passage : world.passages_from(map)) {
        if (!passage.region) continue;
        regions[*passage.region]["target"] = {
            {"map", passage.target ? world.name(passage.target->map)
                                   : std::string(world.target_name(passage))},
            {"found", passage.target.has_value()},
            {"cell", site_cell(passage.landing)}};
    }
    for (const Entity& entity : scene.entities) {
        if (!entity.points.empty()) regions.push_back(entity_json(entity, view));
    }
    return {{"rows", area_rows(world, map)},
            {"barred", barred_list(scene.cells)},
            {"regions", std::move(regions)}};
}

SiteJson region_list(std::span<const SiteJson> regions_by_map) {
    SiteJson list = SiteJson::array();
    for (std::size_t map = 0; map < regions_by_map.size(); ++map) {
        for (const SiteJson& region : regions_by_map[map])
            list.push_back({map, region["kind"], region["name"], region["cell"]});
    }
    return list;
}

SiteJson finding_list(const Atlas& atlas) {
    const World& world = *atlas.world;
    std::map<std::string, int> by_path;
    for (int map = 0; map < world.size(); ++map) by_path.emplace(map_path(world.scene(map)), map);
    FindingIds ids;
    std::multimap<Severity, SiteJson, std::greater<>> worst_first;
    const auto add = [&](const Finding& finding, std::optional<int> map) {
        SiteJson json{{"id", ids.next(finding, map ? short_name(world.scene(*map)) : "")},
                      {"severity", name_of(finding.severity)},
                      {"rule", finding.rule},
                      {"message", finding.message},
                      {"help", finding.help},
                      {"where", describe_place(finding, map ? map_path(world.scene(*map)) : "")},
                      {"map", map ? SiteJson(world.name(*map)) : SiteJson()},
                      {"cell", site_cell(own_cell(finding))}};
        const auto target = by_path.find(finding.landing_map);
        if (map && !finding.landing_map.empty() && target != by_path.end())
            json["landing"] = {{"map", world.name(target->second)},
                               {"cell", site_cell(finding.cell)}};
        worst_first.emplace(finding.severity, std::move(json));
    };
    for (const Finding& finding : atlas.general) add(finding, std::nullopt);
    for (int map = 0; map < world.size(); ++map) {
        for (const Finding& finding : atlas.maps[map].findings) add(finding, map);
    }
    SiteJson list = SiteJson::array();
    for (auto& [severity, json] : worst_first) list.push_back(std::move(json));
    return list;
}

}  // namespace libmap
