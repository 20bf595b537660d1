#include "libmap/automap/extent.hpp"

#include <algorithm>
#include <utility>

#include "libmap/core/limits.hpp"
#include "libmap/meaning/cells.hpp"

namespace libmap::automap {

TileRect whole_chunks(TileRect tiles) {
    constexpr int side = 16;
    const auto chunk_at = [](int x, int y) {
        return TileRect{floor_div(x, side) * side, floor_div(y, side) * side, side, side};
    };
    return unite(chunk_at(tiles.x, tiles.y), chunk_at(tiles.right() - 1, tiles.bottom() - 1));
}

TileRect bounds_of_tiles(const Scene& scene) {
    TileRect bounds;
    for (const Layer* layer : all_layers(scene.layers)) {
        for (const TilePos at : layer->tiles.bounds()) {
            if (!layer->tiles[at].empty()) bounds = unite(bounds, {at.x, at.y, 1, 1});
        }
    }
    return bounds;
}

void set_tile_bounds(Scene& scene, TileRect bounds) {
    if (bounds == scene.bounds) return;
    limits::side.check(
        std::int64_t{std::max(bounds.width, bounds.height)} * scene.projection.cells_per_tile,
        {utf8(scene.file)});
    for (Layer* layer : all_layers(scene.layers)) {
        if (layer->kind != LayerKind::tiles) continue;
        const TileGrid old = std::exchange(layer->tiles, TileGrid(bounds));
        for (const TilePos at : intersect(old.bounds(), bounds)) layer->tiles[at] = old[at];
    }
    scene.bounds = bounds;
}

void fit_cells(Scene& scene) {
    const CellRect bounds = cell_bounds(scene);
    if (scene.cells.empty() || scene.cells.bounds() == bounds) return;
    const Cells old = std::exchange(scene.cells, Cells(bounds));
    const Cells described = read_cells(scene, bounds);
    for (const CellPos at : bounds) {
        if (old.bounds().contains(at)) {
            scene.cells.set(at, old[at]);
        } else if (!described.empty()) {
            scene.cells.set(at, described[at]);
        }
    }
}

}  // namespace libmap::automap
