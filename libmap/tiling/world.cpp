#include "libmap/tiling/world.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/tiling/bridge.hpp"
#include "libmap/tiling/changes.hpp"

namespace libmap {
namespace {

using tiling::Surroundings;

/// How many tiles deep a map looks into its neighbours: as far as a change can be felt.
constexpr int border_depth = (tiling::longest_bridge + 2) * tiling::Lattice::reach;
/// Borrowed tilesets get ids from here on, which leaves the map room to add its own.
constexpr std::uint32_t first_borrowed_id = 1U << 27;

/// What to add to a map's pixels to get the world's.
PixelPos shift_of(const PlacedScene& map) {
    const Scene& scene = *map.scene;
    if (scene.projection.orientation != Orientation::isometric) return map.position;
    return map.position + PixelPos{scene.bounds.height * scene.projection.tile.width / 2, 0};
}

PixelRect world_box(const PlacedScene& map, int margin) {
    const PixelRect box = pixel_bounds(map.scene->projection, map.scene->bounds.grown(margin));
    const PixelPos corner = box.corner() + shift_of(map);
    return {corner.x, corner.y, box.width, box.height};
}

/// The tiles just outside `map` that `other` has, as positions in the one and in the other.
std::vector<std::pair<TilePos, TilePos>> shared_border(const PlacedScene& map,
                                                       const PlacedScene& other) {
    const Projection& here = map.scene->projection;
    const Projection& there = other.scene->projection;
    if (here.orientation != there.orientation || here.tile != there.tile) return {};
    const TileRect own = map.scene->bounds;
    const TileRect ring = own.grown(border_depth);
    const PixelPos shift = shift_of(map) - shift_of(other);
    std::vector<std::pair<TilePos, TilePos>> pairs;
    for (int y = ring.y; y < ring.bottom(); ++y) {
        for (int x = ring.x; x < ring.right(); ++x) {
            if (own.contains({x, y})) x = own.right();
            const PixelPos corner = tile_box(here, {x, y}).corner() + shift;
            const PixelPoint centre{corner.x + here.tile.width / 2.0,
                                    corner.y + here.tile.height / 2.0};
            const TilePos tile = tile_of(there, cell_at(there, to_plane(there, centre)));
            if (other.scene->bounds.contains(tile) && tile_box(there, tile).corner() == corner) {
                pairs.emplace_back(TilePos{x, y}, tile);
            }
        }
    }
    return pairs;
}

std::vector<const Layer*> tile_layers_of(const Scene& scene) {
    std::vector<const Layer*> layers = all_layers(scene.layers);
    std::erase_if(layers, [](const Layer* layer) { return layer->tiles.empty(); });
    return layers;
}

/// The one of `theirs` that continues `ours[index]`; null if none does.
const Layer* counterpart(std::span<const Layer* const> ours, std::size_t index,
                         std::span<const Layer* const> theirs) {
    const auto named_like = [](const Layer* model) {
        return
            [model](const Layer* layer) { return equal_ignoring_case(layer->name, model->name); };
    };
    auto earlier_namesakes =
        std::count_if(ours.begin(), ours.begin() + index, named_like(ours[index]));
    for (const Layer* layer : theirs) {
        if (named_like(ours[index])(layer) && earlier_namesakes-- == 0) return layer;
    }
    const bool free =
        index < theirs.size() && std::none_of(ours.begin(), ours.end(), named_like(theirs[index]));
    return free ? theirs[index] : nullptr;
}

bool same_tileset(const Tileset& a, const Tileset& b) {
    return &a == &b || (a.name == b.name && a.tile_count == b.tile_count && a.sheet == b.sheet &&
                        a.terrain_sets == b.terrain_sets && a.tiles == b.tiles);
}

/// The id that a neighbour's tileset starts at in `scene`, where it is borrowed if need be.
std::uint32_t first_id_in(const Scene& scene, Surroundings& surroundings,
                          const TilesetUse& theirs) {
    for (const TilesetUse& use : surroundings.all_tilesets(scene)) {
        if (same_tileset(*use.tileset, *theirs.tileset)) return use.first_id;
    }
    std::int64_t first_id = first_borrowed_id;
    for (const TilesetUse& use : surroundings.all_tilesets(scene)) {
        first_id =
            std::max(first_id, std::int64_t{use.first_id} + std::max(use.tileset->tile_count, 1));
    }
    if (first_id + theirs.tileset->tile_count >= ~Tile::flip_mask) {
        throw Error({utf8(scene.file)},
                    "the map has no tile ids left for the tilesets of its neighbours");
    }
    return surroundings.tilesets
        .emplace_back(TilesetUse{static_cast<std::uint32_t>(first_id), theirs.tileset})
        .first_id;
}

void borrow_border(const PlacedScene& map, const PlacedScene& other,
                   std::span<const tiling::LayerChanges> its_edits, Surroundings& surroundings) {
    const auto border = shared_border(map, other);
    if (border.empty()) return;
    std::map<const Tileset*, std::uint32_t> first_ids;
    for (const TilesetUse& use : other.scene->tilesets) {
        first_ids[use.tileset.get()] = first_id_in(*map.scene, surroundings, use);
    }
    const auto ours = tile_layers_of(*map.scene);
    const auto theirs = tile_layers_of(*other.scene);
    for (std::size_t index = 0; index < ours.size(); ++index) {
        const Layer* layer = counterpart(ours, index, theirs);
        if (layer == nullptr) continue;
        auto& borrowed = surroundings.tiles[ours[index]];
        const auto edits = std::ranges::find(its_edits, layer, &tiling::LayerChanges::layer);
        for (const auto& [here, there] : border) {
            const Tile tile = layer->tiles[there];
            const TileRef source = find_tile(other.scene->tilesets, tile);
            borrowed.push_back(
                {here,
                 source ? Tile{(first_ids[source.tileset] + source.index) | tile.flips()} : Tile{},
                 edits != its_edits.end() &&
                     std::binary_search(edits->tiles.begin(), edits->tiles.end(), there)});
        }
    }
}

}  // namespace

std::vector<Surroundings> surroundings_of(std::span<const PlacedScene> maps) {
    std::vector<PixelRect> boxes;
    for (const PlacedScene& map : maps) boxes.push_back(world_box(map, 0));
    std::vector<std::vector<tiling::LayerChanges>> edits(maps.size());
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (maps[i].since != nullptr)
            edits[i] = tiling::changed_tiles(*maps[i].since, *maps[i].scene);
    }
    std::vector<Surroundings> all(maps.size());
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const PixelRect sight = world_box(maps[i], border_depth);
        for (std::size_t j = 0; j < maps.size(); ++j) {
            if (j != i && !intersect(sight, boxes[j]).empty())
                borrow_border(maps[i], maps[j], edits[j], all[i]);
        }
    }
    return all;
}

}  // namespace libmap
