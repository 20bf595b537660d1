#include "libmap/formats/tiled/meaning/meaning.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "libmap/formats/tiled/meaning/buildings.hpp"
#include "libmap/formats/tiled/meaning/cells_per_tile.hpp"
#include "libmap/meaning/builtin_objects.hpp"
#include "libmap/meaning/cell_notes.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/collision_brush.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap::tiled {
namespace {

constexpr std::string_view closed_border_key = "tilewright:closed-border";

bool holds_id(const TilesetUse& use, Tile tile) {
    return tile.id() - use.first_id < static_cast<std::uint32_t>(use.tileset->tile_count);
}

bool is_in_use(const TilesetUse& use, const Scene& map) {
    for (const Layer* layer : all_layers(map.layers)) {
        for (const auto stored : layer->tiles.stored()) {
            for (const Tile tile : stored) {
                if (holds_id(use, tile)) return true;
            }
        }
        for (const Object& object : layer->objects) {
            if (holds_id(use, object.tile)) return true;
        }
    }
    return false;
}

/// Whether `remove_markers` takes a layer that is in no group away, once its objects are gone.
bool is_marker_layer(const Scene& map, const Layer& layer, bool has_other_objects) {
    if (layer.kind == LayerKind::tiles)
        return map.conventions->is_builtin() && role_of(layer.properties) == roles::collision;
    return layer.kind == LayerKind::objects && !has_other_objects &&
           !role_of(layer.properties).empty();
}

void restore_properties(Scene& map, const Scene& written) {
    for (const Property& property : written.properties) {
        if (has_cell_notes({property})) map.properties.push_back(property);
    }
    const auto restore = [&](bool unchanged, bool needed, Property property) {
        const Property* old = find_property(written.properties, property.name);
        if (unchanged && old != nullptr) {
            map.properties.push_back(*old);
        } else if (needed) {
            set_property(map.properties, std::move(property));
        }
    };
    const int count = map.projection.cells_per_tile;
    const bool same_count = count == written.projection.cells_per_tile;
    // Only a file that already left the count to its tilesets goes on relying on them.
    restore(same_count, !tilesets_imply_cells_per_tile(map) || (!same_count && count != 1),
            cells_per_tile_property(count));
    restore(map.closed_border == written.closed_border, map.closed_border,
            {std::string(closed_border_key), "true", "bool"});
}

/// A tileset keeps its ids unless the scene has given them to another. Returns where each went.
std::vector<std::pair<TilesetUse, std::uint32_t>> restore_tilesets(Scene& map,
                                                                   const Scene& written) {
    std::vector<std::pair<TilesetUse, std::uint32_t>> moved;
    for (const TilesetUse& use : written.tilesets) {
        const std::string_view role = role_of(use.tileset->properties);
        const auto same = [&](const TilesetUse& other) {
            return role_of(other.tileset->properties) == role &&
                   other.tileset->tiles == use.tileset->tiles;
        };
        const auto overlaps = [&](const TilesetUse& other) {
            return holds_id(use, other.tile(0)) || holds_id(other, use.tile(0));
        };
        if (role.empty() || std::any_of(map.tilesets.begin(), map.tilesets.end(), same)) continue;
        if (std::any_of(map.tilesets.begin(), map.tilesets.end(), overlaps)) {
            moved.emplace_back(use, add_tileset(map, use.tileset).first_id);
        } else {
            const auto later = [&](const TilesetUse& other) {
                return other.first_id > use.first_id;
            };
            map.tilesets.insert(std::find_if(map.tilesets.begin(), map.tilesets.end(), later), use);
        }
    }
    return moved;
}

void restore_layers(Scene& map, const Scene& written,
                    const std::vector<std::pair<TilesetUse, std::uint32_t>>& moved) {
    const auto is_marker = marker_test(written);
    std::set<int> ids{0};
    for (const Layer* layer : all_layers(map.layers)) ids.insert(layer->id);
    // Ids that the file has twice, as after a merge, stay so.
    std::multiset<int> written_ids;
    for (const Layer* layer : all_layers(written.layers)) written_ids.insert(layer->id);
    for (std::size_t i = 0; i < written.layers.size(); ++i) {
        const Layer& old = written.layers[i];
        if (!is_marker_layer(written, old,
                             !std::all_of(old.objects.begin(), old.objects.end(), is_marker)))
            continue;
        Layer layer = old;
        layer.objects.clear();
        if (layer.id != 0 && ids.contains(layer.id) && written_ids.count(layer.id) == 1)
            layer.id = std::min(*ids.rbegin(), std::numeric_limits<int>::max() - 1) + 1;
        ids.insert(layer.id);
        if (layer.kind == LayerKind::tiles) layer.tiles = TileGrid(map.bounds);
        for (const TilePos at : intersect(old.tiles.bounds(), map.bounds)) {
            layer.tiles[at] = old.tiles[at];
            for (const auto& [use, first_id] : moved) {
                if (holds_id(use, old.tiles[at])) layer.tiles[at].bits += first_id - use.first_id;
            }
        }
        map.layers.insert(map.layers.begin() + std::min(i, map.layers.size()), std::move(layer));
    }
}

}  // namespace

void add_meaning(Scene& map, const Place& place, const LoadOptions& options, Journal& journal) {
    map.projection.cells_per_tile = read_cells_per_tile(map, place);
    map.closed_border = has_flag(map.properties, closed_border_key);
    BuildingReader buildings(map, options, journal);
    map.regions = read_regions(map, map.flaws);
    for (const LayerView& view : layer_views(map)) {
        for (const Object& object : view.layer->objects) {
            if (const auto entity = entity_kind_of(object)) {
                map.entities.push_back(entity_from(object, *entity, view.offset, map.flaws));
            } else if (!object.tile.empty() && !is_region(Subject::of(map, view, object))) {
                if (auto building = buildings.read(object, view.offset))
                    map.buildings.push_back(std::move(*building));
            }
        }
    }
    // The file has them in drawing order.
    std::stable_sort(map.buildings.begin(), map.buildings.end(),
                     [](const Building& a, const Building& b) { return a.id < b.id; });
    map.cells = read_cells(map, place, map.flaws);
}

bool stands_for_own_region(const Object& object, const Scene& map) {
    return map.conventions->is_builtin() &&
           is_region({map, nullptr, &object, find_tile(map.tilesets, object.tile)});
}

std::function<bool(const Object&)> marker_test(const Scene& map) {
    std::set<std::pair<int, int>> buildings;
    for (const Building& building : map.buildings)
        buildings.emplace(building.id, building.place.line);
    return [&map, buildings = std::move(buildings)](const Object& object) {
        if (!object.tile.empty()) return buildings.contains({object.id, object.place.line});
        return stands_for_own_region(object, map) || entity_kind_of(object);
    };
}

void remove_markers(Scene& map) {
    const auto is_marker = marker_test(map);
    for (Layer* layer : all_layers(map.layers)) {
        std::erase_if(layer->objects, is_marker);
        layer->objects.shrink_to_fit();
    }
    std::erase_if(map.layers, [&](const Layer& layer) {
        return is_marker_layer(map, layer, !layer.objects.empty());
    });
    std::erase_if(map.tilesets, [&](const TilesetUse& use) {
        return !role_of(use.tileset->properties).empty() && !is_in_use(use, map);
    });
    remove_cell_notes(map.properties);
    remove_property(map.properties, cells_per_tile_key);
    remove_property(map.properties, closed_border_key);
}

void note_unsaved_objects(Scene& map, const Scene& written) {
    std::set<int> saved;
    for (const Layer* layer : all_layers(written.layers)) {
        for (const Object& object : layer->objects) saved.insert(object.id);
    }
    const auto is_marker = marker_test(map);
    map.unsaved_objects.clear();
    for (const Layer* layer : all_layers(map.layers)) {
        if (!role_of(layer->properties).empty()) continue;
        for (const Object& object : layer->objects) {
            if (object.tile.empty() && !saved.contains(object.id) && is_marker(object))
                map.unsaved_objects[layer->name].push_back(object);
        }
    }
}

Scene with_markers(const Scene& scene, const Scene& written, const LoadOptions& options,
                   PictureFiles& pictures) {
    Scene map = scene;
    restore_properties(map, written);
    restore_layers(map, written, restore_tilesets(map, written));
    // Regions that follow objects or tiles are written with those, and a table's not at all.
    if (!map.conventions->is_builtin()) write_regions(map);
    std::erase_if(map.regions, [](const Region& region) { return region.origin != Origin::own; });
    add_marker_objects(map, written, options, pictures);
    // A map that gets its first cells gets a layer on which people can change them.
    if (written.cells.empty() && !map.cells.empty() && map.conventions->is_builtin())
        add_collision_layer(map);
    write_cells(map);
    return map;
}

}  // namespace libmap::tiled
