#include "libmap/meaning/collision_brush.hpp"

#include <algorithm>
#include <map>

#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/int_grid.hpp"

namespace libmap {
namespace {

// The tiles of our own collision tileset.
constexpr int wall_tile = 0;
constexpr int low_tile = 1;  ///< Fliers pass over it.

bool lies_in_tile(const Projection& projection, PixelPos pixel) {
    const TilePos tile = tile_of(
        projection, cell_at(projection, to_plane(projection, {pixel.x + 0.5, pixel.y + 0.5})));
    return tile == TilePos{};
}

bool all_set(const BitGrid& plane, CellRect cells) {
    for (const CellPos cell : cells) {
        if (!plane[cell]) return false;
    }
    return true;
}

bool any_opened(const Cells& wanted, const Cells& described, CellRect cells) {
    for (const CellPos cell : cells) {
        if (wanted.walkable(cell) && !described.walkable(cell)) return true;
    }
    return false;
}

/// Paints and erases collision tiles in the style that the map has.
class CollisionBrush {
public:
    explicit CollisionBrush(Scene& map)
        : map_(map), effects_([this](Tile tile) { return effect(tile); }) {
        find_layers();
        if (!layers_.empty()) learn_style(*layers_.back());
    }

    /// Adds a collision layer unless there is one.
    void ensure_layer() {
        if (!layers_.empty()) return;
        const bool alone = std::all_of(
            map_.layers.begin(), map_.layers.end(),
            [](const Layer& layer) { return role_of(layer.properties) == roles::regions; });
        const Globs& chosen = map_.conventions->declaration.collision_layers;
        const auto plain = std::find_if(chosen.begin(), chosen.end(), is_plain_glob);
        const std::string name = plain == chosen.end() ? "Collision" : *plain;
        add_layer_with_role(map_, LayerKind::tiles, roles::collision, name).visible = alone;
        find_layers();
        own_tile(wall_tile);
    }

    /// Takes away the tiles that block all of a place and, if `shapes`, those that block a part.
    void erase(TilePos at, bool shapes) {
        for (Layer* layer : layers_) {
            const TileEffect there = effects_[layer->tiles[at]];
            if (there.blocks_walking || (shapes && there.has_shapes)) layer->tiles[at] = open_;
        }
    }

    void paint(TilePos at, bool flyable) {
        ensure_layer();
        Tile& tile = flyable ? low_ : wall_;
        // A game knows its own collision tiles, so one of those beats an exact one of ours.
        if (tile.empty() && !find_own_tileset()) tile = flyable ? wall_ : low_;
        if (tile.empty()) tile = own_tile(flyable ? low_tile : wall_tile);
        layers_.back()->tiles[at] = tile;
    }

    /// Whether the collision layer blocks walkers here and is wrong about fliers.
    bool misleads_fliers(TilePos at, bool flyable) {
        const TileEffect effect =
            layers_.empty() ? TileEffect{} : effects_[layers_.back()->tiles[at]];
        return effect.blocks_walking && effect.blocks_flying == flyable;
    }

    bool can_tell_fliers() {
        return find_own_tileset() || (!wall_.empty() && !low_.empty() && wall_ != low_);
    }

    bool is_untouched(int y) const {
        return std::ranges::all_of(
            layers_, [&](const Layer* layer) { return layer->tiles.is_untouched(y); });
    }

private:
    TileEffect effect(Tile tile) const {
        Findings told;
        return tile.empty() ? TileEffect{}
                            : collision_effect(map_, find_tile(map_.tilesets, tile), told);
    }

    void find_layers() {
        const std::vector<Layer*> layers = all_layers(map_.layers);
        const std::vector<LayerView> views = layer_views(map_);
        layers_.clear();
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (views[i].collision && layers[i]->kind == LayerKind::tiles)
                layers_.push_back(layers[i]);
        }
    }

    /// Takes the layer's most frequent tile of each kind.
    void learn_style(const Layer& layer) {
        std::map<std::uint32_t, std::size_t> counts;
        counts[0] = layer.tiles.bounds().area();
        for (const std::span<const Tile> tiles : layer.tiles.stored()) {
            counts[0] -= tiles.size();
            for (std::size_t start = 0, end = 1; start < tiles.size(); start = end++) {
                while (end < tiles.size() && tiles[end] == tiles[start]) ++end;
                counts[tiles[start].bits] += end - start;
            }
        }
        std::map<Tile*, std::size_t> most;
        for (const auto& [bits, count] : counts) {
            const TileEffect effect = effects_[Tile{bits}];
            Tile* kind = !effect.blocks_walking ? &open_ : effect.blocks_flying ? &wall_ : &low_;
            if (count <= most[kind] || effect.height || effect.has_shapes ||
                (kind == &open_ && effect.blocks_flying))
                continue;
            most[kind] = count;
            *kind = {bits};
        }
        const std::vector<Tile> values = int_grid_tiles(map_, layer);
        if (wall_.empty() && !values.empty()) wall_ = values.front();
    }

    std::optional<TilesetUse> find_own_tileset() const {
        for (const TilesetUse& use : map_.tilesets) {
            if (role_of(use.tileset->properties) == roles::collision &&
                use.tileset->tile_count > low_tile)
                return use;
        }
        return std::nullopt;
    }

    Tile own_tile(int index) {
        if (const auto use = find_own_tileset()) return use->tile(index);
        return add_tileset(map_,
                           std::make_shared<const Tileset>(collision_tileset(map_.projection)))
            .tile(index);
    }

    Scene& map_;
    TileTable<TileEffect> effects_;
    std::vector<Layer*> layers_;
    Tile open_;
    Tile wall_;
    Tile low_;
};

bool rows_are_open(const Cells& cells, CellRect rows) {
    for (int y = rows.y; y < rows.bottom() && !cells.empty(); ++y) {
        if (std::ranges::any_of(cells.walk_blocked().row(y), [](auto bits) { return bits != 0; }))
            return false;
    }
    return true;
}

}  // namespace

void paint_collision(Scene& map, const Cells& wanted, const Cells& described) {
    CollisionBrush brush(map);
    for (int y = map.bounds.y; y < map.bounds.bottom(); ++y) {
        const TileRect row{map.bounds.x, y, map.bounds.width, 1};
        const CellRect row_cells = cells_of(map.projection, row);
        if (brush.is_untouched(y) && rows_are_open(wanted, row_cells) &&
            rows_are_open(described, row_cells))
            continue;
        for (const TilePos at : row) {
            const CellRect cells = cells_of(map.projection, at);
            if (!all_set(wanted.walk_blocked(), cells)) {
                brush.erase(at, any_opened(wanted, described, cells));
                continue;
            }
            const bool flyable = !all_set(wanted.fly_blocked(), cells);
            if (!all_set(described.walk_blocked(), cells) ||
                (brush.misleads_fliers(at, flyable) && brush.can_tell_fliers())) {
                brush.paint(at, flyable);
            }
        }
    }
}

Tileset collision_tileset(const Projection& projection) {
    // On a grid of huge tiles, a mark in the corner of each will do.
    constexpr int largest = 512;
    Projection grid = projection;
    grid.tile = {std::min(grid.tile.width, largest), std::min(grid.tile.height, largest)};
    grid.skew = {};  // Pictures are not skewed.
    const auto [width, height] = grid.tile;
    const PixelPos corner = tile_box(grid, {}).corner();
    Image sheet({0, 0, 2 * width, height});
    for (const PixelPos at : PixelRect::of(grid.tile)) {
        if (!lies_in_tile(grid, corner + at)) continue;
        sheet[at] = {220, 40, 40, 150};
        sheet[at + PixelPos{width, 0}] = {40, 110, 230, 150};
    }
    const Property blocks{"walkable", "false", "bool"};
    return {.name = "collision",
            .tile_size = grid.tile,
            .sheet = Picture::embed(std::move(sheet)),
            .columns = 2,
            .tile_count = 2,
            .tiles = {{wall_tile, {.properties = {{"flyable", "false", "bool"}, blocks}}},
                      {low_tile, {.properties = {{"flyable", "true", "bool"}, blocks}}}},
            .properties = {role_property(roles::collision)}};
}

void add_collision_layer(Scene& map) { CollisionBrush(map).ensure_layer(); }

}  // namespace libmap
