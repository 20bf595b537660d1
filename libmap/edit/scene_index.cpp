#include "libmap/edit/scene_index.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "libmap/core/sequences.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/meaning/tile_shapes.hpp"
#include "libmap/scene/ground_plan.hpp"

namespace libmap::editing {
namespace {

using Key = std::optional<std::int64_t>;

/// Around the object itself, the ground under it and its tile's collision shapes.
CellRect reach_of(const Scene& scene, const Object& object, PlanePoint offset) {
    const Projection& projection = scene.projection;
    CellRect box = unite(cell_bounds(projection, object.shape),
                         cell_bounds(projection, ground_shape(object, scene, offset)));
    const TileRef tile = find_tile(scene.tilesets, object.tile);
    if (!tile) return box;
    if (tile.info() != nullptr) {
        for (const Shape& shape : collision_shapes(scene, object, offset))
            box = unite(box, cell_bounds(projection, shape));
    }
    // However the picture is hung and turned. Staggered rows are half a tile apart.
    const double tiles = 2 * std::hypot(object.shape.width, object.shape.height) /
                         std::max(1, std::min(projection.tile.width, projection.tile.height));
    return box.grown(static_cast<int>(std::min(tiles * projection.cells_per_tile + 1, 0x1p20)));
}

template <class Thing>
Key key_of(const Scene& scene, const Thing& thing, KeyKind key_kind, PlanePoint /*offset*/) {
    if (key_kind == KeyKind::number) return thing.object;
    if (key_kind == KeyKind::name) return name_key(thing.name);
    if (key_kind == KeyKind::place) return place_key(box_of(scene, thing));
    if constexpr (std::is_same_v<Thing, Entity>) {
        if (key_kind == KeyKind::patrol) return thing.patrol;
    }
    // No id can follow the highest of all.
    return key_kind == KeyKind::game_id && thing.id != std::numeric_limits<std::int64_t>::max()
               ? Key(thing.id)
               : std::nullopt;
}

Key key_of(const Scene& /*scene*/, const Building& building, KeyKind key_kind,
           PlanePoint /*offset*/) {
    if (key_kind == KeyKind::name) return name_key(building.art->name);
    if (key_kind == KeyKind::place) return place_key(ground_plan(*building.art, building.cell));
    return key_kind == KeyKind::number ? Key(building.id) : std::nullopt;
}

Key key_of(const Scene& scene, const Object& object, KeyKind key_kind, PlanePoint offset) {
    if (key_kind == KeyKind::place) return place_key(reach_of(scene, object, offset));
    if (key_kind == KeyKind::tile && !object.tile.empty()) return object.tile.id();
    return key_kind == KeyKind::number ? Key(object.id) : std::nullopt;
}

template <class T>
std::vector<T> copies_of(const std::vector<T>& items, const std::vector<std::size_t>& positions) {
    std::vector<T> copies;
    copies.reserve(positions.size());
    for (const std::size_t position : positions) copies.push_back(items[position]);
    return copies;
}

}  // namespace

CellRect box_of(const Scene& scene, const Region& region) {
    return region.whole_map ? cell_bounds(scene) : cell_bounds(scene.projection, region.shape);
}

CellRect box_of(const Scene& scene, const Entity& entity) {
    CellRect box;
    for (const PlanePoint point : entity.points) {
        const CellPos cell = cell_at(scene.projection, point);
        box = unite(box, {cell.x, cell.y, 1, 1});
    }
    return box;
}

template <class T>
ListIndex& SceneIndex::of(std::size_t layer) {
    const std::pair<std::type_index, std::size_t> list{typeid(T), layer};
    if (const auto known = lists_.find(list); known != lists_.end()) return known->second;
    // Layers stay where they are until `forget` is called.
    const std::vector<T>& items = items_of<T>(scene_, layer);
    const PlanePoint offset =
        std::is_same_v<T, Object> ? layer_views(scene_)[layer].offset : PlanePoint{};
    const auto key = [&scene = scene_, &items, offset](std::size_t position, KeyKind key_kind) {
        return key_of(scene, items[position], key_kind, offset);
    };
    return lists_.try_emplace(list, items.size(), key).first->second;
}

template ListIndex& SceneIndex::of<Region>(std::size_t);
template ListIndex& SceneIndex::of<Entity>(std::size_t);
template ListIndex& SceneIndex::of<Building>(std::size_t);
template ListIndex& SceneIndex::of<Object>(std::size_t);

int SceneIndex::next_object_id() {
    std::int64_t highest = 0;
    const auto take = [&](ListIndex& list) {
        highest = std::max(highest, list.highest(KeyKind::number).value_or(0));
    };
    take(of<Region>());
    take(of<Entity>());
    take(of<Building>());
    for (std::size_t layer = all_layers(scene_.layers).size(); layer-- > 0;)
        take(of<Object>(layer));
    const bool used_up = highest == std::numeric_limits<int>::max();
    return used_up ? libmap::next_object_id(scene_) : static_cast<int>(highest + 1);
}

std::vector<Tile> SceneIndex::distinct_tiles(const Layer& layer) {
    const auto layers = all_layers(scene_.layers);
    const auto [counts, is_new] =
        tile_counts_.try_emplace(std::find(layers.begin(), layers.end(), &layer) - layers.begin());
    for (const auto tiles : is_new ? layer.tiles.stored() : decltype(layer.tiles.stored()){}) {
        for (std::size_t start = 0, end = 1; start < tiles.size(); start = end++) {
            while (end < tiles.size() && tiles[end] == tiles[start]) ++end;
            if (tiles[start].bits != 0) counts->second[tiles[start].bits] += end - start;
        }
    }
    std::vector<Tile> tiles;
    for (const auto& [bits, count] : counts->second) {
        if (count > 0) tiles.push_back({bits});
    }
    return tiles;
}

void SceneIndex::count_tile(std::size_t layer, Tile before, Tile now) {
    const auto counts = tile_counts_.find(layer);
    if (counts == tile_counts_.end()) return;
    if (before.bits != 0) --counts->second[before.bits];
    if (now.bits != 0) ++counts->second[now.bits];
}

void SceneIndex::forget() {
    lists_.clear();
    tile_counts_.clear();
}

Vicinity::Vicinity(Scene& scene, SceneIndex& index, CellRect area) : scene_(scene) {
    // A cell's barred sides depend on its neighbours, and a line bars the cells on both its sides.
    area = area.grown(3);
    buildings_ = copies_of(scene.buildings, index.of<Building>().near(area));
    for (const Layer* layer : all_layers(scene.layers)) {
        ListIndex& objects = index.of<Object>(objects_.size());
        std::vector<std::size_t> kept = objects.near(area);
        // A tileset that is added must start above every tile in use.
        if (const auto highest = objects.highest(KeyKind::tile))
            kept.push_back(objects.having(KeyKind::tile, *highest, 1).front());
        sort_unique(kept);
        objects_.push_back(copies_of(layer->objects, kept));
    }
    exchange();
}

void Vicinity::exchange() {
    scene_.buildings.swap(buildings_);
    const auto layers = all_layers(scene_.layers);
    for (std::size_t i = 0; i < objects_.size(); ++i) layers[i]->objects.swap(objects_[i]);
}

}  // namespace libmap::editing
