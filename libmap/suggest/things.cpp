#include "libmap/suggest/things.hpp"

#include <algorithm>
#include <map>

#include "libmap/suggest/hints.hpp"
#include "libmap/suggest/toml_text.hpp"

namespace libmap::suggest {
namespace {

/// The tiles that have a property whose name is that of a target, and whose value is a map's.
std::set<int> door_tiles(const Tileset& tileset, const MapLookup& lookup) {
    std::set<int> tiles;
    for (const auto& [index, info] : tileset.tiles) {
        for (const Property& property : info.properties) {
            if (lookup.knows(trim(property.value)) &&
                (hints_at(property.name, Hint::target) || hints_at(property.name, Hint::door)))
                tiles.insert(index);
        }
    }
    return tiles;
}

void add_tiles(const Scene& scene, int map, const Layer& layer, std::set<std::uint32_t> wanted,
               std::vector<Thing>& things) {
    for (const TilePos at : wanted.empty() ? TileRect{} : layer.tiles.bounds()) {
        if (wanted.erase(layer.tiles[at].id()) == 0) continue;
        if (const TileInfo* info = find_tile(scene.tilesets, layer.tiles[at]).info()) {
            things.push_back({map, nullptr, &info->properties, info->type, trim(layer.name),
                              cells_of(scene.projection, at)});
        }
    }
}

}  // namespace

std::vector<std::vector<Thing>> gather_things(std::span<const Scene* const> scenes,
                                              const MapLookup& lookup, bool but_portals) {
    std::vector<std::vector<Thing>> things(scenes.size());
    std::map<const Tileset*, std::set<int>> tiles_of;
    for (int map = 0; map < std::ssize(scenes); ++map) {
        const Scene& scene = *scenes[map];
        std::set<int> portals;
        for (const Region& region : scene.regions) {
            if (but_portals && region.kind == RegionKind::portal) portals.insert(region.object);
        }
        std::set<std::uint32_t> tiles;
        for (const TilesetUse& use : scene.tilesets) {
            const auto [known, is_new] = tiles_of.try_emplace(use.tileset.get());
            if (is_new && !but_portals) known->second = door_tiles(*use.tileset, lookup);
            for (const int index : known->second) tiles.insert(use.tile(index).id());
        }
        for (const LayerView& view : layer_views(scene)) {
            add_tiles(scene, map, *view.layer, tiles, things[map]);
            for (const Object& object : view.layer->objects) {
                if (portals.contains(object.id)) continue;
                things[map].push_back(
                    {map, &object, &object.properties, Subject::of(scene, view, object).type(),
                     trim(view.layer->name),
                     cell_bounds(scene.projection, ground_shape(object, scene, view.offset))});
            }
        }
    }
    return things;
}

Sort sort_of(const Thing& thing, std::string_view field) {
    if (!thing.type.empty() && field != "object.class") return {"class", to_lower(thing.type)};
    if (field == "object.class" && !thing.name().empty()) return {"name", to_lower(thing.name())};
    return {"layer", to_lower(thing.layer)};
}

std::string selector_for(const std::set<Sort>& sorts) {
    if (sorts.empty() || sorts.begin()->key != sorts.rbegin()->key) return "{}";
    std::vector<std::string> values;
    values.reserve(sorts.size());
    for (const Sort& sort : sorts) values.push_back(sort.value);
    return "{ " + sorts.begin()->key + " = " + toml_names(values) + " }";
}

}  // namespace libmap::suggest
