#include "libmap/scene/scene.hpp"

#include <cmath>
#include <limits>

namespace libmap {
namespace {

template <class Thing>
std::string describe_thing(const Thing& thing) {
    const std::string kind(name_of(thing.kind));
    return thing.name.empty() ? kind + " #" + std::to_string(thing.object)
                              : kind + " \"" + thing.name + '"';
}

template <class Thing>
Finding finding_about(const Rule& rule, const Thing& thing, std::string message,
                      std::optional<CellPos> cell) {
    Finding finding = make_finding(rule, thing.place, std::move(message), cell);
    finding.object = thing.object;
    finding.ignored = thing.ignored();
    if (finding.ignored) finding.severity = Severity::note;
    return finding;
}

int number_after(const Scene& scene, int highest) {
    if (highest == std::numeric_limits<int>::max()) {
        throw Error({utf8(scene.file)},
                    "the map has used up its ids; renumber its layers and objects");
    }
    return highest + 1;
}

}  // namespace

PixelRect pixel_bounds(const Scene& scene) {
    const PixelRect tiles = pixel_bounds(scene.projection, scene.bounds);
    return scene.pixel_size ? intersect(tiles, PixelRect::of(*scene.pixel_size)) : tiles;
}

CellRect cell_bounds(const Scene& scene) { return cells_of(scene.projection, scene.bounds); }

const Cells& require_cells(const Scene& scene) {
    if (scene.cells.empty() && scene.layers.empty()) {
        for (const Finding& flaw : scene.flaws) {
            if (flaw.rule == "missing-file" && flaw.severity == Severity::error) {
                throw Error(flaw.place, "the map has no cells: " + flaw.message);
            }
        }
        throw Error({utf8(scene.file)},
                    "the map has no cells; they belong in its .map or .nav file");
    }
    if (scene.cells.empty()) {
        throw Error(
            {utf8(scene.file)},
            "the map does not say what blocks walking; name a layer with --collision-layer, or let "
            "mapinfo --suggest-config find the game's words");
    }
    return scene.cells;
}

std::vector<CellRun> cell_runs(const Scene& scene, const Region& region) {
    const CellRect map = cell_bounds(scene);
    if (!region.whole_map) return cell_runs(scene.projection, region.shape, map);
    std::vector<CellRun> runs;
    runs.reserve(map.height);
    for (int y = map.y; y < map.bottom(); ++y) runs.push_back({y, map.x, map.right()});
    return runs;
}

std::string describe(const Region& region) {
    const bool numbered = region.origin == Origin::own || region.object != 0;
    if (numbered || !region.name.empty() || region.target.map.empty())
        return describe_thing(region);
    return "portal to \"" + region.target.map + '"';
}

std::string describe(const Entity& entity) { return describe_thing(entity); }

Finding make_finding(const Rule& rule, const Region& region, std::string message,
                     std::optional<CellPos> cell) {
    return finding_about(rule, region, std::move(message), cell);
}

Finding make_finding(const Rule& rule, const Entity& entity, std::string message,
                     std::optional<CellPos> cell) {
    return finding_about(rule, entity, std::move(message), cell);
}

const Source* find_source(const Scene& scene, std::string_view format) {
    for (const Source& source : scene.sources) {
        if (source.format == format) return &source;
    }
    return nullptr;
}

TilesetUse add_tileset(Scene& scene, std::shared_ptr<const Tileset> tileset) {
    std::uint32_t first_id = 1;
    for (const TilesetUse& use : scene.tilesets) {
        first_id = std::max(first_id, use.tile(std::max(use.tileset->tile_count, 1)).bits);
    }
    // A tile that no tileset has must not become one of the new tileset.
    for (const Layer* layer : all_layers(scene.layers)) {
        for (const auto stored : layer->tiles.stored()) {
            for (const Tile tile : stored) first_id = std::max(first_id, tile.id() + 1);
        }
        for (const Object& object : layer->objects)
            first_id = std::max(first_id, object.tile.id() + 1);
    }
    if (std::int64_t{first_id} + tileset->tile_count > ~Tile::flip_mask) {
        throw Error({utf8(scene.file)},
                    "the map has no tile ids left for the tileset \"" + tileset->name + '"');
    }
    return scene.tilesets.emplace_back(TilesetUse{first_id, std::move(tileset)});
}

Layer& add_tile_layer(Scene& scene, std::string name) {
    int highest = 0;
    for (const Layer* layer : all_layers(scene.layers)) highest = std::max(highest, layer->id);
    return scene.layers.emplace_back(
        Layer{.id = number_after(scene, highest),
              .name = std::move(name),
              .tiles = scene.infinite ? TileGrid::sparse(scene.bounds) : TileGrid(scene.bounds)});
}

int next_object_id(const Scene& scene) {
    int highest = 0;
    for (const Layer* layer : all_layers(scene.layers)) {
        for (const Object& object : layer->objects) highest = std::max(highest, object.id);
    }
    for (const Region& region : scene.regions) highest = std::max(highest, region.object);
    for (const Entity& entity : scene.entities) highest = std::max(highest, entity.object);
    for (const Building& building : scene.buildings) highest = std::max(highest, building.id);
    return number_after(scene, highest);
}

int add_building(Scene& scene, std::shared_ptr<const BuildingArt> art, CellPos cell, int id) {
    if (id == 0) id = next_object_id(scene);
    if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
    const CellRect map = scene.cells.bounds();
    for (const CellPos offset : art->footprint) {
        if (map.contains(cell + offset)) scene.cells.walk_blocked().set(cell + offset, true);
    }
    for (const CellPos offset : art->covered) {
        if (map.contains(cell + offset)) scene.cells.edit_roofs()[cell + offset] = id;
    }
    scene.buildings.push_back({.id = id, .art = std::move(art), .cell = cell});
    return id;
}

PixelPos picture_corner(const Projection& projection, const Building& building) {
    const PixelPoint centre = to_pixels(projection, cell_centre(projection, building.cell));
    const auto whole = [](double pixels) {
        constexpr double beyond_any_map = 1 << 29;
        return static_cast<int>(std::clamp(std::floor(pixels), -beyond_any_map, beyond_any_map));
    };
    return PixelPos{whole(centre.x), whole(centre.y)} - building.art->anchor;
}

}  // namespace libmap
