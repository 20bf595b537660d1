#include "libmap/meaning/settle.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "libmap/meaning/builtin_objects.hpp"
#include "libmap/meaning/cell_notes.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/rules.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap {
namespace {

/// Whether cells are written into content that a scene keeps, and not only into what a format adds.
bool has_own_means(const Scene& scene) {
    const std::vector<LayerView> views = layer_views(scene);
    return !scene.conventions->is_builtin() ||
           std::any_of(views.begin(), views.end(), [](const LayerView& view) {
               return view.collision && view.layer->kind == LayerKind::tiles;
           });
}

/// Whether a bad number that left no trace in a region is still in its file, where a writer
/// replaces only what has changed. Its message starts with the number's name.
bool is_still_written(const Finding& flaw, const Region& before, const Region& now) {
    const std::string_view name = std::string_view(flaw.message).substr(0, flaw.message.find(' '));
    if (name == "x") return before.shape.position.x == now.shape.position.x;
    if (name == "y") return before.shape.position.y == now.shape.position.y;
    if (name == "width") return before.shape.width == now.shape.width;
    if (name == "height") return before.shape.height == now.shape.height;
    if (name == "rotation") return before.shape.rotation == now.shape.rotation;
    return (matches_glob("region_id", name) || matches_glob("tilewright:id", name)) &&
           before.id == now.id;
}

/// The flaws that reading the regions would find now.
Findings flaws_of_regions(const Scene& scene) {
    Findings flaws;
    if (!scene.conventions->is_builtin()) read_regions(scene, flaws);
    for (const Region& region : scene.regions) {
        if (region.origin != Origin::own || region.properties.empty()) continue;
        const Object object{
            .id = region.object, .properties = region.properties, .place = region.place};
        if (region.kind == RegionKind::portal)
            builtin_region(object, region.kind, scene, {}, flaws);
    }
    return flaws;
}

void renew_flaws(Scene& scene, const AsLoaded& loaded) {
    const Findings present = flaws_of_regions(scene);
    if (scene.flaws.empty() && present.empty()) return;
    std::map<int, const Region*> before;
    std::map<int, const Region*> now;
    std::set<int> others;
    for (const Region& region : loaded.flawed_regions) before.emplace(region.object, &region);
    for (const Region& region : scene.regions) now.emplace(region.object, &region);
    for (const Entity& entity : scene.entities) others.insert(entity.object);
    for (const Building& building : scene.buildings) others.insert(building.id);
    for (const Layer* layer : all_layers(scene.layers)) {
        for (const Object& object : layer->objects) others.insert(object.id);
    }
    const auto key_of = [](const Finding& flaw) { return std::pair(flaw.object, flaw.message); };
    std::map<std::pair<std::optional<int>, std::string>, const Finding*> unlisted;
    for (const Finding& flaw : present) unlisted.emplace(key_of(flaw), &flaw);
    std::erase_if(scene.flaws, [&](const Finding& flaw) {
        if (unlisted.erase(key_of(flaw)) > 0) return false;
        if (flaw.rule != rules::bad_number.name || !flaw.object) return false;
        const int id = *flaw.object;
        if (!now.contains(id)) return !others.contains(id);
        return before.contains(id) && !is_still_written(flaw, *before[id], *now[id]);
    });
    for (const auto& [key, flaw] : unlisted) scene.flaws.push_back(*flaw);
}

}  // namespace

AsLoaded::AsLoaded(const Scene& scene) : cells(scene.cells) {
    std::set<std::optional<int>> flawed;
    for (const Finding& flaw : scene.flaws) flawed.insert(flaw.object);
    for (const Region& region : scene.regions) {
        if (flawed.contains(region.object)) flawed_regions.push_back(region);
    }
}

void settle(Scene& scene, const AsLoaded& loaded) {
    if (scene.layers.empty()) return;
    if (scene.cells.empty()) scene.cells = read_cells(scene, cell_bounds(scene));
    if (!scene.conventions->is_builtin()) write_regions(scene);
    if (scene.cells != loaded.cells && has_own_means(scene)) {
        write_cells(scene);
        remove_cell_notes(scene.properties);
        renew_regions(scene);
    }
    renew_flaws(scene, loaded);
}

}  // namespace libmap
