#include "libmap/meaning/entry_use.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/meaning/tile_effects.hpp"

namespace libmap {

bool is_used(const CellEntry& entry, const Scene& scene) {
    Findings told;
    for (const LayerView& view : layer_views(scene)) {
        const auto affects = [&](const auto& thing) {
            return effect_of(entry, Subject::of(scene, view, thing), told).any();
        };
        const std::vector<Object>& objects = view.layer->objects;
        if (reads_objects(entry, scene, view) && std::ranges::any_of(objects, affects)) return true;
        if (!reads_tiles(entry, scene, view)) continue;
        TileTable<bool> affecting([&](Tile tile) { return !tile.empty() && affects(tile); });
        for (const auto tiles : view.layer->tiles.stored()) {
            if (std::ranges::any_of(tiles, [&](Tile tile) { return affecting[tile]; })) return true;
        }
    }
    return false;
}

bool is_used(const RegionEntry& entry, const Scene& scene) {
    const auto index = &entry - scene.conventions->regions.data();
    return std::ranges::any_of(scene.regions, [&](const Region& region) {
        return (region.origin == Origin::object || region.origin == Origin::tiles) &&
               region.entry == index;
    });
}

bool had_own_collision_layer(const Scene& scene, std::string_view name) {
    if (scene.cells.empty()) return false;
    // A generated map gets such a layer when it is saved.
    return scene.sources.empty() || std::ranges::any_of(scene.sources, [&](const Source& source) {
               const std::string_view text = source.bytes.view();
               return text.find(role_key) != std::string_view::npos &&
                      (names_layer(name, "Collision") ||
                       to_lower(text).find('"' + to_lower(name) + '"') != std::string::npos);
           });
}

}  // namespace libmap
