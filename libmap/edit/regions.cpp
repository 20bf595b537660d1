#include "libmap/edit/regions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/meaning/follow.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap::editing {
namespace {

/// Replaces an object, and lets the cells that it has a say about follow.
void replace_object(Change& change, const LayerView& view, std::size_t layer, std::size_t index,
                    std::optional<Object> object) {
    const Scene& scene = change.scene();
    const auto cells_under = [&](const Object& one) {
        const CellRect box = cell_bounds(scene.projection, ground_shape(one, scene, view.offset));
        return cells_in_reach(scene, tiles_under(scene.projection, box));
    };
    const CellRect old_area = cells_under(view.layer->objects[index]);
    const CellRect new_area = object ? cells_under(*object) : CellRect{};
    const ContentBefore there(scene, old_area);
    const ContentBefore here(scene, new_area);
    const auto list = [layer](Scene& edited) -> auto& {
        return all_layers(edited.layers)[layer]->objects;
    };
    change.put(list, index, std::move(object));
    change.within(old_area, [&](Scene& edited) { there.update_cells(edited); });
    change.within(new_area, [&](Scene& edited) { here.update_cells(edited); });
}

/// Replaces the regions of one object, which start at `first`.
void replace_regions(Change& change, std::size_t first, std::vector<Region> fresh) {
    const std::vector<Region>& regions = change.scene().regions;
    std::size_t end = first + 1;
    while (end < regions.size() && regions[end].origin == Origin::object &&
           regions[end].object == regions[first].object &&
           regions[end].place == regions[first].place)
        ++end;
    while (end > first + fresh.size()) change.put<Region>(&Scene::regions, --end, std::nullopt);
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        change.put<Region>(&Scene::regions, first + i < end ? first + i : regions.size(),
                           std::move(fresh[i]));
    }
}

void replace_through_object(Change& change, std::size_t index, const std::optional<Region>& after) {
    const Scene& scene = change.scene();
    const Region before = scene.regions[index];
    const std::vector<LayerView> views = layer_views(scene);
    for (std::size_t layer = 0; layer < views.size(); ++layer) {
        const LayerView& view = views[layer];
        const std::vector<Object>& objects = view.layer->objects;
        const auto found = std::find_if(objects.begin(), objects.end(), [&](const Object& object) {
            return object.id == before.object && object.place == before.place;
        });
        if (found == objects.end()) continue;
        std::optional<Object> object;
        std::vector<Region> regions;
        if (after) {
            Findings told;
            object = rewritten(Subject::of(scene, view, *found), before, *after);
            regions = regions_of(Subject::of(scene, view, *object), told);
        }
        replace_object(change, view, layer, found - objects.begin(), std::move(object));
        return replace_regions(change, index, std::move(regions));
    }
    throw Error(describe(before) + " has lost its object");
}

}  // namespace

void replace_region(Change& change, std::size_t index, std::optional<Region> region) {
    const Region& before = change.scene().regions[index];
    switch (before.origin) {
        case Origin::own:
            if (region) region = as_read_back(change.scene(), before, *region);
            return change.put<Region>(&Scene::regions, index, std::move(region));
        case Origin::object:
            return replace_through_object(change, index, region);
        case Origin::tiles:
            throw Error(describe(before) + " is made of tiles; change those instead");
        case Origin::table:
            throw Error(fmt::format("{} is no part of the map; change it at {}:{}",
                                    describe(before), before.place.file, before.place.line));
    }
}

}  // namespace libmap::editing
