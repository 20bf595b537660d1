#include "libmap/tiling/scope.hpp"

#include <algorithm>

#include "libmap/meaning/follow.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/tiling/changes.hpp"
#include "libmap/tiling/layers.hpp"

namespace libmap {

TileRect tiles_in_scope(const Scene& scene, const TilingScope& scope) {
    if (!scope.area) return scene.bounds;
    const CellRect cells = intersect(*scope.area, cell_bounds(scene));
    return cells.empty() ? TileRect{} : tiles_under(scene.projection, cells);
}

bool is_skipped(const Scene& scene, const Layer& layer, const TilingScope& scope) {
    return tiling::is_or_lies_in(scene, layer, [&](const Layer& named) {
        return tiling::is_among(named.name, scope.skip_layers);
    });
}

std::size_t keep_to_scope(Scene& scene, const Scene& before, const TilingScope& scope) {
    if (scope.is_whole_map()) return 0;
    Grid<std::uint8_t, TileSpace> near_edit(scene.bounds, scope.since == nullptr ? 1 : 0);
    if (scope.since != nullptr) {
        for (const tiling::LayerChanges& edits : tiling::changed_tiles(*scope.since, before)) {
            for (const TilePos edit : edits.tiles) {
                const TileRect around = TileRect{edit.x, edit.y, 1, 1}.grown(2);
                for (const TilePos at : intersect(around, scene.bounds)) near_edit[at] = 1;
            }
        }
    }
    const TileRect area = tiles_in_scope(scene, scope);
    const ContentBefore unconfined(scene);
    const std::vector<Layer*> layers = all_layers(scene.layers);
    std::size_t taken_back = 0;
    for (const tiling::LayerChanges& changes : tiling::changed_tiles(before, scene)) {
        Layer& layer = **std::ranges::find(layers, changes.layer);
        const bool skipped = is_skipped(scene, layer, scope);
        for (const TilePos at : changes.tiles) {
            if (!skipped && area.contains(at) && near_edit[at] != 0) continue;
            layer.tiles[at] = changes.earlier_tile(at);
            ++taken_back;
        }
    }
    if (taken_back > 0) unconfined.update(scene);
    return taken_back;
}

}  // namespace libmap
