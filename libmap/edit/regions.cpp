#include "libmap/edit/regions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libmap/core/sequences.hpp"
#include "libmap/meaning/follow.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap::editing {
namespace {

/// The cells that an object has a say about.
CellRect cells_under(const Scene& scene, const LayerView& view, const Object& object) {
    return cell_bounds(scene.projection, ground_shape(object, scene, view.offset));
}

/// Has `alter` change objects that lie in these areas, and lets the cells follow.
void with_cells_following(Change& change, std::vector<CellRect> areas,
                          const std::function<void()>& alter) {
    const Scene& scene = change.scene();
    std::erase_if(areas, [](CellRect area) { return area.empty(); });
    std::vector<ContentBefore> before;
    for (CellRect& area : areas) {
        area = cells_in_reach(scene, tiles_under(scene.projection, area));
        change.nearby(area, [&](Scene& near) { before.emplace_back(near, area); });
    }
    alter();
    for (std::size_t i = 0; i < areas.size(); ++i)
        change.nearby(areas[i], [&](Scene& near) { before[i].update_cells(near); });
}

/// The positions of the regions of one object, which start at `first`.
std::vector<std::size_t> with_siblings(const std::vector<Region>& regions, std::size_t first) {
    std::vector<std::size_t> positions{first};
    for (std::size_t i = first + 1; i < regions.size() && shares_object(regions[first], regions[i]);
         ++i)
        positions.push_back(i);
    return positions;
}

void replace_siblings(Change& change, std::size_t first, std::vector<Region> fresh) {
    const std::vector<Region>& regions = change.scene().regions;
    const std::vector<std::size_t> old = with_siblings(regions, first);
    const auto kept = static_cast<std::ptrdiff_t>(std::min(old.size(), fresh.size()));
    change.erase<Region>({old.begin() + kept, old.end()});
    for (std::size_t i = 0; i < fresh.size(); ++i)
        change.put(i < old.size() ? old[i] : regions.size(), std::move(fresh[i]));
}

/// The object through which a region is changed. Throws if there is none.
ObjectPosition object_behind(SceneIndex& index, const Region& region) {
    if (region.origin == Origin::tiles)
        throw Error(describe(region) + " is made of tiles; change those instead");
    if (region.origin == Origin::table) {
        throw Error(fmt::format("{} is no part of the map; change it at {}:{}", describe(region),
                                region.place.file, region.place.line));
    }
    if (const auto found = find_object(index, region)) return *found;
    throw Error(describe(region) + " has lost its object");
}

}  // namespace

bool shares_object(const Region& first, const Region& next) {
    return next.origin == Origin::object && next.object == first.object &&
           next.place == first.place;
}

std::optional<ObjectPosition> find_object(SceneIndex& index, const Region& region) {
    const bool own = region.origin == Origin::own;
    if (own && region.object == 0) return std::nullopt;
    const auto layers = all_layers(index.scene().layers);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        for (const std::size_t i : index.of<Object>(layer).having(KeyKind::number, region.object)) {
            if (own || layers[layer]->objects[i].place == region.place)
                return ObjectPosition{layer, i};
        }
    }
    return std::nullopt;
}

void replace_region(Change& change, std::size_t index, const Region& region) {
    const Scene& scene = change.scene();
    const Region& before = scene.regions[index];
    if (before.origin == Origin::own) return change.put(index, as_read_back(scene, before, region));
    const ObjectPosition at = object_behind(change.index(), before);
    const LayerView view = layer_views(scene)[at.layer];
    const Object& old = view.layer->objects[at.position];
    Object object = rewritten(Subject::of(scene, view, old), before, region);
    Findings told;
    std::vector<Region> regions = regions_of(Subject::of(scene, view, object), told);
    with_cells_following(change, {cells_under(scene, view, old), cells_under(scene, view, object)},
                         [&] { change.put(at.position, std::move(object), at.layer); });
    replace_siblings(change, index, std::move(regions));
}

void remove_regions(Change& change, const std::vector<std::size_t>& positions) {
    const Scene& scene = change.scene();
    const std::vector<LayerView> views = layer_views(scene);
    std::vector<std::size_t> regions;
    std::map<std::size_t, std::vector<std::size_t>> objects;  // By layer.
    CellRect area;
    for (const std::size_t position : positions) {
        const Region& region = scene.regions[position];
        if (region.origin == Origin::own) {
            regions.push_back(position);
            if (const auto shown = find_object(change.index(), region))
                objects[shown->layer].push_back(shown->position);
            continue;
        }
        const ObjectPosition at = object_behind(change.index(), region);
        objects[at.layer].push_back(at.position);
        const LayerView& view = views[at.layer];
        area = unite(area, cells_under(scene, view, view.layer->objects[at.position]));
        for (const std::size_t i : with_siblings(scene.regions, position)) regions.push_back(i);
    }
    with_cells_following(change, {area}, [&] {
        for (auto& [layer, in_layer] : objects) {
            sort_unique(in_layer);
            change.erase<Object>(std::move(in_layer), layer);
        }
    });
    change.erase<Region>(std::move(regions));
}

}  // namespace libmap::editing
