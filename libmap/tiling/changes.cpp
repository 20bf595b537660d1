#include "libmap/tiling/changes.hpp"

#include <algorithm>

#include "libmap/tiling/patches.hpp"

namespace libmap::tiling {
namespace {

/// For each of `later`, one of `earlier` that no other has, by the first test that finds one.
template <class T, class... Test>
std::vector<const T*> pair_up(const std::vector<const T*>& later, std::vector<const T*> earlier,
                              Test... tests) {
    std::vector<const T*> pairs(later.size());
    const auto pair_by = [&](auto same) {
        for (std::size_t i = 0; i < later.size(); ++i) {
            if (pairs[i] != nullptr) continue;
            const auto found = std::find_if(earlier.begin(), earlier.end(),
                                            [&](const T* old) { return same(*old, *later[i]); });
            if (found == earlier.end()) continue;
            pairs[i] = *found;
            earlier.erase(found);
        }
    };
    (pair_by(tests), ...);
    return pairs;
}

std::vector<const Layer*> layers_of_tiles(const Scene& scene) {
    std::vector<const Layer*> layers = all_layers(scene.layers);
    std::erase_if(layers, [](const Layer* layer) { return layer->kind != LayerKind::tiles; });
    return layers;
}

std::vector<const TilesetUse*> uses_of(const Scene& scene) {
    std::vector<const TilesetUse*> all;
    all.reserve(scene.tilesets.size());
    for (const TilesetUse& use : scene.tilesets) all.push_back(&use);
    return all;
}

}  // namespace

TileTranslation::TileTranslation(const Scene& from, const Scene& to) : from_(from.tilesets) {
    using Use = const TilesetUse&;
    const auto named = [](Use a, Use b) { return a.tileset->name == b.tileset->name; };
    to_ = pair_up(
        uses_of(from), uses_of(to),
        [&](Use a, Use b) { return named(a, b) && a.tileset->file == b.tileset->file; }, named,
        [](Use a, Use b) { return a.first_id == b.first_id; });
}

Tile TileTranslation::operator()(Tile tile) const {
    for (std::size_t i = from_.size(); i-- > 0;) {
        if (from_[i].first_id > tile.id()) continue;
        if (to_[i] == nullptr) return {~Tile::flip_mask};
        return {tile.bits - from_[i].first_id + to_[i]->first_id};
    }
    return tile;
}

std::vector<LayerChanges> changed_tiles(const Scene& before, const Scene& after) {
    const auto layers = layers_of_tiles(after);
    const auto earlier = pair_up(
        layers, layers_of_tiles(before),
        [](const Layer& a, const Layer& b) { return a.name == b.name && a.id == b.id; },
        [](const Layer& a, const Layer& b) { return a.name == b.name; },
        [](const Layer& a, const Layer& b) { return a.id != 0 && a.id == b.id; });
    const TileTranslation earlier_id(after, before);
    std::vector<LayerChanges> all;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        LayerChanges changes{layers[i], earlier[i]};
        const TileGrid& tiles = layers[i]->tiles;
        for (const TilePos at : tiles.bounds()) {
            if (earlier_id(tiles[at]) != changes.earlier_tile(at)) changes.tiles.push_back(at);
        }
        if (!changes.tiles.empty()) all.push_back(std::move(changes));
    }
    return all;
}

std::vector<ChangedPatch> spots_of(std::span<const TilePos> tiles, const Projection& projection) {
    std::vector<ChangedPatch> spots;
    for_each_patch(
        tiles, Lattice(projection), [](TilePos, TilePos) { return true; },
        [&](std::span<const TilePos> patch) {
            spots.push_back({box_around(patch), patch.size()});
            return true;
        });
    return spots;
}

}  // namespace libmap::tiling
