#pragma once

#include <type_traits>
#include <typeindex>
#include <unordered_map>

#include "libmap/edit/list_index.hpp"
#include "libmap/scene/scene.hpp"

namespace libmap::editing {

/// The scene's regions, entities or buildings, or the objects of this one of `all_layers`.
template <class T, class SceneOrConst>
auto& items_of(SceneOrConst& scene, [[maybe_unused]] std::size_t layer = 0) {
    if constexpr (std::is_same_v<T, Region>) return scene.regions;
    if constexpr (std::is_same_v<T, Entity>) return scene.entities;
    if constexpr (std::is_same_v<T, Building>) return scene.buildings;
    if constexpr (std::is_same_v<T, Object>) return all_layers(scene.layers)[layer]->objects;
}

/// The box around a thing's cells; empty if it is unplaced.
CellRect box_of(const Scene& scene, const Region& region);
CellRect box_of(const Scene& scene, const Entity& entity);

/// What lets a command cost no more on a large map than on a small one. Each part is made when it
/// is first needed, and `Change` keeps it true.
class SceneIndex {
public:
    explicit SceneIndex(const Scene& scene) : scene_(scene) {}

    const Scene& scene() const { return scene_; }

    /// Of `items_of<T>`.
    template <class T>
    ListIndex& of(std::size_t layer = 0);

    /// As `libmap::next_object_id`.
    int next_object_id();

    /// Each tile of a layer, once.
    std::vector<Tile> distinct_tiles(const Layer& layer);
    /// Called when a tile of this one of `all_layers` has changed.
    void count_tile(std::size_t layer, Tile before, Tile now);

    /// Called when the layers or the bounds have changed.
    void forget();

private:
    const Scene& scene_;
    std::map<std::pair<std::type_index, std::size_t>, ListIndex> lists_;
    std::map<std::size_t, std::unordered_map<std::uint32_t, std::size_t>> tile_counts_;
};

/// While it lives, the scene has only the objects and buildings that can have a say about `area`,
/// so that code which looks at them all looks at few. They must not be changed meanwhile.
class Vicinity {
public:
    Vicinity(Scene& scene, SceneIndex& index, CellRect area);
    Vicinity(const Vicinity&) = delete;
    Vicinity& operator=(const Vicinity&) = delete;
    ~Vicinity() { exchange(); }

private:
    void exchange();

    Scene& scene_;
    std::vector<Building> buildings_;
    std::vector<std::vector<Object>> objects_;  ///< For each of `all_layers`.
};

}  // namespace libmap::editing
