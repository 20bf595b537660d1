#include "tools/mapinfo/describe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/meaning/places.hpp"
#include "libmap/nav/areas.hpp"
#include "libmap/scene/barred_sides.hpp"
#include "tools/mapinfo/causes.hpp"

namespace mapinfo {
namespace {

using namespace libmap;
using cli::Job;
using cli::Json;

/// "2 portals, 1 spawn"
template <class Item, class Kind>
std::string tally(const std::vector<Item>& items, std::initializer_list<Kind> kinds) {
    std::vector<std::string> parts;
    for (const Kind kind : kinds) {
        const auto count = std::count_if(items.begin(), items.end(),
                                         [&](const Item& item) { return item.kind == kind; });
        if (count > 0) parts.push_back(counted(count, name_of(kind)));
    }
    return join(parts, ", ");
}

void describe_walking(Job& job) {
    const Cells& cells = job.scene.cells;
    Json& json = job.json();
    json["walkable"] = json["areas"] = json["flyable"] = json["barred_sides"] = nullptr;
    if (cells.empty()) return say(job, "walkable", "the map does not say");

    const std::size_t walkable = cells.walkable_count();
    const std::size_t flyable = cells.bounds().area() - cells.fly_blocked().count();
    const int areas = label_areas(WalkGrid(job.scene)).count();
    json["walkable"] = walkable;
    json["areas"] = areas;
    json["flyable"] = flyable;
    say(job, "walkable",
        fmt::format(
            "{} ({:.1f}%) in {}", counted(walkable, "cell"),
            100.0 * static_cast<double>(walkable) / static_cast<double>(cells.bounds().area()),
            counted(areas, "area")));
    if (flyable != walkable) say(job, "flyable", counted(flyable, "cell"));
    const std::size_t barred = count_barred_sides(cells);
    json["barred_sides"] = barred;
    if (barred > 0) say(job, "barred", counted(barred, "side"));
    const auto heights = cells.heights().values();
    if (heights.empty()) return;
    std::int8_t low = heights.front();
    std::int8_t high = low;
    for (const std::int8_t height : heights) {
        low = std::min(low, height);
        high = std::max(high, height);
    }
    if (low != 0 || high != 0) say(job, "heights", fmt::format("{} to {}", int{low}, int{high}));
}

void describe_art(Job& job) {
    constexpr std::array orientations{"orthogonal", "isometric", "staggered", "hexagonal",
                                      "oblique"};
    const Scene& scene = job.scene;
    const Projection& grid = scene.projection;
    std::vector<std::string> layers;
    for (const Layer* layer : all_layers(scene.layers)) layers.push_back(layer->name);
    std::vector<std::string> tilesets;
    tilesets.reserve(scene.tilesets.size());
    for (const TilesetUse& use : scene.tilesets) tilesets.push_back(use.tileset->name);

    Json& json = job.json();
    json["buildings"] = scene.buildings.size();
    json["orientation"] = orientations[static_cast<int>(grid.orientation)];
    json["cells_per_tile"] = grid.cells_per_tile;
    // Tiles that lie on each other in one layer of LDtk's are several layers here.
    if (job.entry.format != nullptr && job.entry.format->retile != nullptr)
        layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
    json["layers"] = layers;
    json["tilesets"] = tilesets;
    if (layers.empty() && scene.buildings.empty()) return;
    say(job, "tiles",
        fmt::format("{0}x{1}{2}, {3}, each {4}x{5} pixels and {6}x{6} cells", scene.bounds.width,
                    scene.bounds.height, scene.infinite ? " of an infinite map" : "",
                    orientations[static_cast<int>(grid.orientation)], grid.tile.width,
                    grid.tile.height, grid.cells_per_tile));
    say(job, "layers", join(layers, ", "));
    say(job, "tilesets", join(tilesets, ", "));
    if (!scene.buildings.empty()) say(job, "buildings", std::to_string(scene.buildings.size()));
}

void describe_ground(Job& job, CellPos at, Json& json) {
    if (job.scene.cells.empty()) return say(job, "walking", "the map does not say");
    const Cell cell = job.scene.cells[at];
    const Areas areas = label_areas(WalkGrid(job.scene));
    const int area = areas.area_at(at);
    json["walkable"] = !cell.walk_blocked;
    json["flyable"] = !cell.fly_blocked;
    json["height"] = cell.height;
    json["area"] = area == no_area ? Json() : Json(area + 1);
    json["roof"] = cell.roof == 0 ? Json() : Json(cell.roof);
    json["barred"] = side_names(cell.barred);
    say(job, "walking",
        area == no_area ? "blocked"
                        : fmt::format("open, in an area of {}", counted(areas.size(area), "cell")));
    for (const std::string& cause : explain_cell(job.scene, at, json)) say(job, "because", cause);
    say(job, "flying", cell.fly_blocked ? "blocked" : "open");
    say(job, "barred", join(side_names(cell.barred), ", "));
    say(job, "height", std::to_string(cell.height));
    if (cell.roof != 0) say(job, "roof", fmt::format("of building #{}", cell.roof));
}

void describe_tiles(Job& job, TilePos at, Json& tiles) {
    for (const Layer* layer : all_layers(job.scene.layers)) {
        const Tile tile = layer->tiles.value_or(at);
        if (tile.empty()) continue;
        const TileRef found = find_tile(job.scene.tilesets, tile);
        tiles.push_back({{"layer", layer->name},
                         {"id", tile.id()},
                         {"flips", tile.flips() >> 28},
                         {"tileset", found ? Json(found.tileset->name) : Json()},
                         {"index", found ? Json(found.index) : Json()}});
        say(job, "tile",
            fmt::format("{}: id {}, {}{}", layer->name, tile.id(),
                        found ? fmt::format("tile {} of {}", found.index, found.tileset->name)
                              : "in no tileset",
                        tile.flips() ? ", flipped" : ""));
    }
}

template <class Item>
void list_item(Job& job, std::string_view label, const Item& item, std::string detail, Json& list) {
    list.push_back({{"kind", name_of(item.kind)},
                    {"object", item.object},
                    {"name", item.name},
                    {"script", item.script}});
    if (!item.script.empty()) detail += ", script " + item.script;
    if (item.place.line > 0) detail += fmt::format(" ({}:{})", item.place.file, item.place.line);
    say(job, label, describe(item) + detail);
}

void describe_occupants(Job& job, CellPos at, Json& json) {
    const Scene& scene = job.scene;
    json["regions"] = json["entities"] = json["buildings"] = Json::array();
    for (const Region& region : scene.regions) {
        if (!region.whole_map &&
            cell_runs(scene.projection, region.shape, {at.x, at.y, 1, 1}).empty())
            continue;
        const auto landing = describe_landing(region.target, scene.projection.cells_per_tile);
        const auto target =
            region.target.map + (landing.empty() || region.target.map.empty() ? "" : " ") + landing;
        list_item(job, "region", region, target.empty() ? "" : " to " + target, json["regions"]);
    }
    for (const Entity& entity : scene.entities) {
        const auto here = [&](PlanePoint point) { return cell_at(scene.projection, point) == at; };
        if (std::any_of(entity.points.begin(), entity.points.end(), here)) {
            list_item(job, "entity", entity, "", json["entities"]);
        }
    }
    for (const Building& building : scene.buildings) {
        const auto has = [&](const std::vector<CellPos>& cells) {
            return std::find(cells.begin(), cells.end(), at - building.cell) != cells.end();
        };
        if (building.cell != at && !has(building.art->footprint) && !has(building.art->covered))
            continue;
        json["buildings"].push_back({{"object", building.id}, {"name", building.art->name}});
        say(job, "building",
            fmt::format("{} #{} at {}", building.art->name, building.id, to_string(building.cell)));
    }
}

}  // namespace

void say(Job& job, std::string_view label, std::string_view value) {
    if (!value.empty()) job.text += fmt::format("  {:<10} {}\n", label, printable(value));
}

Json json_of(CellPos cell) { return {cell.x, cell.y}; }

void describe_as_json(Job& job) {
    if (!job.settings.json) return;
    describe_map(job);
    job.text.clear();
}

void describe_map(Job& job) {
    const Scene& scene = job.scene;
    const CellRect cells = cell_bounds(scene);
    job.text += fmt::format(
        "{}: {}, {}x{} cells{}\n", printable(job.name()), job.format, cells.width, cells.height,
        cells.corner() == CellPos{} ? "" : " from " + to_string(cells.corner()));
    Json& json = job.json();
    json["format"] = job.format;
    json["width"] = cells.width;
    json["height"] = cells.height;
    json["origin"] = json_of(cells.corner());
    describe_walking(job);
    json["regions"] = scene.regions.size();
    json["entities"] = scene.entities.size();
    say(job, "regions",
        tally(scene.regions,
              {RegionKind::start, RegionKind::portal, RegionKind::spawn, RegionKind::trigger}));
    say(job, "entities",
        tally(scene.entities, {EntityKind::monster, EntityKind::npc, EntityKind::patrol}));
    describe_art(job);
    if (!scene.flaws.empty()) {
        say(job, "flaws", fmt::format("{}, which region-lint lists", scene.flaws.size()));
    }
}

void describe_cell(Job& job, CellPos cell) {
    const CellRect bounds = cell_bounds(job.scene);
    if (!bounds.contains(cell)) {
        throw Error({job.name()}, fmt::format("cell {} is outside the map, which runs from {}",
                                              to_string(cell), extent_of(bounds)));
    }
    describe_as_json(job);
    const TilePos tile = tile_of(job.scene.projection, cell);
    job.text +=
        fmt::format("{}: cell {}{}\n", printable(job.name()), to_string(cell),
                    job.scene.projection.cells_per_tile > 1 ? ", in tile " + to_string(tile) : "");
    Json json{{"cell", json_of(cell)}, {"tile", {tile.x, tile.y}}, {"tiles", Json::array()}};
    describe_ground(job, cell, json);
    describe_tiles(job, tile, json["tiles"]);
    describe_occupants(job, cell, json);
    job.json()["cell"] = std::move(json);
}

}  // namespace mapinfo
