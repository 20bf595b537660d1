#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "libmap/formats/tiled/meaning/buildings.hpp"
#include "libmap/formats/tiled/meaning/layer_matching.hpp"
#include "libmap/formats/tiled/meaning/meaning.hpp"
#include "libmap/meaning/builtin_objects.hpp"
#include "libmap/meaning/layers.hpp"

namespace libmap::tiled {
namespace {

int number_of(const Region& region) { return region.object; }
int number_of(const Entity& entity) { return entity.object; }
int number_of(const Building& building) { return building.id; }

/// The regions, entities or buildings that have no object yet.
template <class Thing>
class Unplaced {
public:
    explicit Unplaced(const std::vector<Thing>& things) {
        for (const Thing& thing : things) by_number_.emplace(number_of(thing), &thing);
    }

    /// The first with that number; null if there is none.
    const Thing* take(int number) {
        const auto found = by_number_.lower_bound(number);
        if (found == by_number_.end() || found->first != number) return nullptr;
        return by_number_.extract(found).mapped();
    }

    /// In their order in the scene, each with the number that it would like.
    std::vector<std::pair<const Thing*, int>> rest() const {
        std::vector<std::pair<const Thing*, int>> things;
        for (const auto& [number, thing] : by_number_) things.emplace_back(thing, number);
        std::sort(things.begin(), things.end());
        return things;
    }

private:
    std::multimap<int, const Thing*> by_number_;
};

class CarrierPlacer {
public:
    CarrierPlacer(Scene& map, const Scene& written, const LoadOptions& options,
                  PictureFiles& pictures)
        : map_(map),
          written_(written),
          was_marker_(marker_test(written)),
          tiles_(building_tiles(map, map.buildings, options, pictures)),
          regions_(map.regions),
          entities_(map.entities),
          buildings_(map.buildings),
          written_regions_(written.regions),
          written_buildings_(written.buildings) {}

    void place() {
        const std::vector<const Layer*> old_layers = all_layers(written_.layers);
        const std::vector<LayerView> views = layer_views(map_);
        const auto matches = match_layers(written_.layers, map_.layers);
        const std::vector<Layer*> layers = all_layers(map_.layers);
        for (index_ = 0; index_ < layers.size(); ++index_) {
            Layer& layer = *layers[index_];
            offset_ = views[index_].offset;
            std::erase_if(layer.objects,
                          [&](const Object& object) { return lost_its_region(object); });
            for (Object& object : layer.objects) update_tile_region(object);
            if (matches[index_]) restore_objects(*old_layers[*matches[index_]], layer);
            if (layer.kind != LayerKind::objects) continue;
            restore_unsaved_objects(layer);
            if (role_of(layer.properties) == roles::regions) region_layer_ = index_;
            if (role_of(layer.properties) == roles::buildings) building_layer_ = index_;
        }
        add_new_objects();
    }

private:
    bool lost_its_region(const Object& object) {
        if (object.tile.empty() || !stands_for_own_region(object, map_)) return false;
        if (!lost_regions_) {
            lost_regions_.emplace();
            for (const Region& region : written_.regions) lost_regions_->insert(region.object);
            for (const Region& region : map_.regions) lost_regions_->erase(region.object);
        }
        return lost_regions_->contains(object.id);
    }

    /// A region that shows a tile is an object of the scene too, and either may have been changed.
    void update_tile_region(Object& object) {
        if (object.tile.empty() || !stands_for_own_region(object, map_)) return;
        const Region* region = regions_.take(object.id);
        if (region == nullptr) return;
        const Region* old = written_regions_.take(object.id);
        Region unmoved = *region;
        if (old != nullptr) unmoved.place = old->place;
        if (old == nullptr || unmoved != *old) write_builtin_region(*region, map_, offset_, object);
    }

    /// Whether what the object stood for is still there.
    bool update_marker(Object& object) {
        if (!object.tile.empty()) {
            const Building* building = buildings_.take(object.id);
            const Building* old = written_buildings_.take(object.id);
            if (building == nullptr) return false;
            building_layer_ = index_;
            const TileInfo* shown = find_tile(map_.tilesets, object.tile).info();
            const TileInfo* was_shown = find_tile(written_.tilesets, object.tile).info();
            const bool renumbered =
                shown == nullptr || (shown != was_shown && *shown != *was_shown);
            if (old == nullptr || renumbered || old->cell != building->cell ||
                *old->art != *building->art) {
                write_building(*building, tiles_.at(building->art.get()), map_, offset_, object);
                buildings_changed_ = true;
            }
            return true;
        }
        if (entity_kind_of(object)) {
            const Entity* entity = entities_.take(object.id);
            if (entity == nullptr) return false;
            write_entity(*entity, offset_, object);
        } else {
            const Region* region = regions_.take(object.id);
            if (region == nullptr) return false;
            write_builtin_region(*region, map_, offset_, object);
        }
        region_layer_ = index_;
        return true;
    }

    /// Puts the markers back between the objects that they stood between.
    void restore_objects(const Layer& old, Layer& layer) {
        std::vector<Object> others = std::exchange(layer.objects, {});
        std::multimap<int, std::size_t> positions;
        for (std::size_t i = 0; i < others.size(); ++i) positions.emplace(others[i].id, i);
        std::size_t next = 0;
        const auto keep_others_until = [&](std::size_t end) {
            for (; next < end; ++next) layer.objects.push_back(std::move(others[next]));
        };
        for (const Object& object : old.objects) {
            if (was_marker_(object)) {
                if (!update_marker(layer.objects.emplace_back(object))) layer.objects.pop_back();
            } else if (const auto at = positions.lower_bound(object.id);
                       at != positions.end() && at->first == object.id) {
                keep_others_until(positions.extract(at).mapped() + 1);
            }
        }
        keep_others_until(others.size());
    }

    /// They were laid in the order of their ids, after all that is saved.
    void restore_unsaved_objects(Layer& layer) {
        auto unsaved = map_.unsaved_objects.extract(layer.name);
        if (!unsaved) return;
        std::vector<Object>& objects = layer.objects;
        const int first_id = unsaved.mapped().empty() ? 0 : unsaved.mapped().front().id;
        std::size_t first = objects.size();
        while (first > 0 && objects[first - 1].id > first_id) --first;
        for (Object& object : unsaved.mapped()) {
            if (object.tile.empty() && update_marker(object)) objects.push_back(std::move(object));
        }
        std::ranges::stable_sort(std::span(objects).subspan(first), {}, &Object::id);
    }

    /// Makes the layer for new objects current. It is added if there is none.
    Layer& home_layer(std::optional<std::size_t> index, std::string_view role, std::string name) {
        if (!index) {
            add_layer_with_role(map_, LayerKind::objects, role, std::move(name)).sort_by_y =
                role != roles::buildings;
            index = all_layers(map_.layers).size() - 1;
        }
        offset_ = layer_views(map_)[*index].offset;
        return *all_layers(map_.layers)[*index];
    }

    void add_new_objects() {
        auto buildings = buildings_.rest();
        auto regions = regions_.rest();
        auto entities = entities_.rest();
        if (!buildings.empty() || !regions.empty() || !entities.empty())
            give_ids(buildings, regions, entities);
        if (!buildings.empty() || buildings_changed_) {
            Layer& layer = home_layer(building_layer_, roles::buildings, "Buildings");
            for (const auto& [building, id] : buildings) {
                write_building(*building, tiles_.at(building->art.get()), map_, offset_,
                               layer.objects.emplace_back(Object{.id = id}));
            }
            if (role_of(layer.properties) == roles::buildings) sort_for_drawing(layer.objects);
        }
        if (regions.empty() && entities.empty()) return;
        Layer& layer = home_layer(region_layer_, roles::regions, "Regions");
        for (const auto& [region, id] : regions)
            write_builtin_region(*region, map_, offset_,
                                 layer.objects.emplace_back(Object{.id = id}));
        std::map<int, int> patrol_ids;
        for (const auto& [entity, id] : entities) {
            if (entity->kind == EntityKind::patrol) patrol_ids.emplace(entity->object, id);
        }
        for (const auto& [entity, id] : entities) {
            Entity renumbered = *entity;
            if (entity->patrol && patrol_ids.contains(*entity->patrol))
                renumbered.patrol = patrol_ids[*entity->patrol];
            write_entity(renumbered, offset_, layer.objects.emplace_back(Object{.id = id}));
        }
    }

    /// Tiled's ids are positive and shared by all kinds, where a server counts each kind from 0.
    void give_ids(auto&... lists) {
        std::set<int> used{0};
        for (const Layer* layer : all_layers(map_.layers)) {
            for (const Object& object : layer->objects) used.insert(object.id);
        }
        std::vector<int*> taken;
        const auto claim = [&](auto& list) {
            for (auto& [thing, id] : list) {
                if (id < 0 || !used.insert(id).second) taken.push_back(&id);
            }
        };
        (claim(lists), ...);
        int free = 0;
        for (int* id : taken) {
            do ++free;
            while (used.contains(free));
            *id = free;
        }
    }

    void sort_for_drawing(std::vector<Object>& objects) const {
        std::map<int, int> depths;
        for (const Building& building : map_.buildings) {
            depths[building.id] =
                picture_corner(map_.projection, building).y + building.art->sort.y;
        }
        std::stable_sort(objects.begin(), objects.end(), [&](const Object& a, const Object& b) {
            return depths[a.id] < depths[b.id];
        });
    }

    Scene& map_;
    const Scene& written_;
    std::function<bool(const Object&)> was_marker_;
    std::map<const BuildingArt*, Tile> tiles_;
    Unplaced<Region> regions_;
    Unplaced<Entity> entities_;
    Unplaced<Building> buildings_;
    Unplaced<Region> written_regions_;
    Unplaced<Building> written_buildings_;
    std::optional<std::set<int>> lost_regions_;
    // Layers are known by their index among all layers.
    std::size_t index_ = 0;
    PlanePoint offset_;
    std::optional<std::size_t> region_layer_;
    std::optional<std::size_t> building_layer_;
    bool buildings_changed_ = false;
};

}  // namespace

void add_marker_objects(Scene& map, const Scene& written, const LoadOptions& options,
                        PictureFiles& pictures) {
    CarrierPlacer(map, written, options, pictures).place();
}

}  // namespace libmap::tiled
