#include <algorithm>
#include <map>

#include "libmap/formats/tiled/meaning/cell_notes.hpp"
#include "libmap/formats/tiled/meaning/cells.hpp"
#include "libmap/formats/tiled/meaning/conventions.hpp"
#include "libmap/formats/tiled/meaning/tile_effects.hpp"

namespace libmap::tiled {
namespace {

// The tiles of our own collision tileset.
constexpr int wall_tile = 0;
constexpr int low_tile = 1;  ///< Fliers pass over it.

bool lies_in_tile(const Projection& projection, PixelPos pixel) {
    const TilePos tile = tile_of(
        projection, cell_at(projection, to_plane(projection, {pixel.x + 0.5, pixel.y + 0.5})));
    return tile == TilePos{};
}

/// Two translucent tiles in the shape of the grid's.
Tileset collision_tileset(const Projection& projection) {
    // On a grid of huge tiles, a mark in the corner of each will do.
    constexpr int largest = 512;
    Projection grid = projection;
    grid.tile = {std::min(grid.tile.width, largest), std::min(grid.tile.height, largest)};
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

bool all_set(const BitGrid& plane, CellRect cells) {
    for (const CellPos cell : cells) {
        if (!plane[cell]) return false;
    }
    return true;
}

/// Paints and erases collision tiles in the style that the map has.
class CollisionBrush {
public:
    CollisionBrush(Scene& map, const LoadOptions& options)
        : map_(map), options_(options), effects_(collision_effects(map, options, ignored_)) {
        find_layers();
        if (!layers_.empty()) learn_style(*layers_.back());
    }

    /// Adds a collision layer unless there is one.
    void ensure_layer() {
        if (!layers_.empty()) return;
        const bool alone = std::all_of(
            map_.layers.begin(), map_.layers.end(),
            [](const Layer& layer) { return role_of(layer.properties) == roles::regions; });
        const std::string name =
            options_.collision_layer.empty() ? "Collision" : options_.collision_layer;
        add_layer_with_role(map_, LayerKind::tiles, roles::collision, name).visible = alone;
        find_layers();
        own_tile(wall_tile);
    }

    void erase(TilePos at) {
        for (Layer* layer : layers_) {
            if (effects_[layer->tiles[at]].blocks_walking) layer->tiles[at] = open_;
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

private:
    void find_layers() {
        const std::vector<Layer*> layers = all_layers(map_.layers);
        const std::vector<LayerSetting> settings = layer_settings(map_, options_);
        layers_.clear();
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (settings[i].collision && layers[i]->kind == LayerKind::tiles)
                layers_.push_back(layers[i]);
        }
    }

    /// Takes the layer's most frequent tile of each kind.
    void learn_style(const Layer& layer) {
        std::map<std::uint32_t, std::size_t> counts;
        const std::span<const Tile> tiles = layer.tiles.values();
        for (std::size_t start = 0, end = 1; start < tiles.size(); start = end++) {
            while (end < tiles.size() && tiles[end] == tiles[start]) ++end;
            counts[tiles[start].bits] += end - start;
        }
        std::map<Tile*, std::size_t> most;
        for (const auto& [bits, count] : counts) {
            const TileEffect effect = effects_[Tile{bits}];
            Tile* kind = !effect.blocks_walking ? &open_ : effect.blocks_flying ? &wall_ : &low_;
            if (count <= most[kind] || effect.height || (kind == &open_ && effect.blocks_flying))
                continue;
            most[kind] = count;
            *kind = {bits};
        }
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
    const LoadOptions& options_;
    Findings ignored_;
    TileTable<TileEffect> effects_;
    std::vector<Layer*> layers_;
    Tile open_;
    Tile wall_;
    Tile low_;
};

/// The layer gets a tile where all of a tile's cells are blocked, and nowhere else.
void paint_collision(Scene& map, const Cells& wanted, const Cells& described,
                     const LoadOptions& options) {
    CollisionBrush brush(map, options);
    for (const TilePos at : map.bounds) {
        const CellRect cells = cells_of(map.projection, at);
        if (!all_set(wanted.walk_blocked(), cells)) {
            brush.erase(at);
            continue;
        }
        const bool flyable = !all_set(wanted.fly_blocked(), cells);
        if (!all_set(described.walk_blocked(), cells) ||
            (brush.misleads_fliers(at, flyable) && brush.can_tell_fliers())) {
            brush.paint(at, flyable);
        }
    }
}

void note_differences(Properties& properties, const Cells& wanted, const Cells& described) {
    const auto note_plane = [&](std::string_view name, const BitGrid& is, const BitGrid& is_not) {
        if (is == is_not) return;
        write_cell_note(properties, name, wanted.bounds(), [&](CellPos cell) {
            return is[cell] && !is_not[cell] ? std::optional(1) : std::nullopt;
        });
    };
    const auto note_values = [&](std::string_view name, const auto& values, const auto& others) {
        if (values == others) return;
        write_cell_note(properties, name, wanted.bounds(), [&](CellPos cell) {
            const auto value = values.value_or(cell);
            return value != others.value_or(cell) ? std::optional<int>(value) : std::nullopt;
        });
    };
    note_plane(notes::open, described.walk_blocked(), wanted.walk_blocked());
    note_plane(notes::blocked, wanted.walk_blocked(), described.walk_blocked());
    note_plane(notes::flyable, described.fly_blocked(), wanted.fly_blocked());
    note_plane(notes::no_fly, wanted.fly_blocked(), described.fly_blocked());
    note_values(notes::heights, wanted.heights(), described.heights());
    note_values(notes::roofs, wanted.roofs(), described.roofs());
}

}  // namespace

void write_cells(Scene& map, const Cells& cells, const Cells& read, const LoadOptions& options) {
    if (cells.empty() || cells == read) return;
    const auto described = [&] {
        Findings ignored;
        return read_cells(map, options, {}, ignored);
    };
    Cells wanted = read.bounds() == cells.bounds() ? described() : Cells();
    if (wanted.empty()) {
        wanted = cells;
    } else {
        for (const CellPos cell : cells.bounds()) {
            if (cells[cell] != read[cell]) wanted.set(cell, cells[cell]);
        }
    }
    remove_cell_notes(map.properties);
    if (read.empty() || described().empty()) CollisionBrush(map, options).ensure_layer();
    paint_collision(map, wanted, described(), options);
    note_differences(map.properties, wanted, described());
}

}  // namespace libmap::tiled
