#include "libmap/meaning/int_grid.hpp"

namespace libmap {

bool is_int_grid(const Layer& layer) {
    return layer.kind == LayerKind::tiles &&
           find_property(layer.properties, int_grid_key) != nullptr;
}

const TilesetUse* int_grid_tileset(const Scene& scene, const Layer& layer) {
    if (!is_int_grid(layer)) return nullptr;
    const std::string& name = find_property(layer.properties, int_grid_key)->value;
    for (const TilesetUse& use : scene.tilesets) {
        const Property* mark = find_property(use.tileset->properties, int_grid_key);
        if (mark != nullptr && mark->value == name) return &use;
    }
    return nullptr;
}

std::vector<Tile> int_grid_tiles(const Scene& scene, const Layer& layer) {
    std::vector<Tile> tiles;
    if (const TilesetUse* use = int_grid_tileset(scene, layer)) {
        for (const auto& [value, info] : use->tileset->tiles) tiles.push_back(use->tile(value));
    }
    return tiles;
}

}  // namespace libmap
