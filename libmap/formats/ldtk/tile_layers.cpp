#include "libmap/formats/ldtk/tile_layers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/meaning/int_grid.hpp"

namespace libmap::ldtk {
namespace {

constexpr Limit level_limit{1 << 27, "tiles in the layers of one level"};
constexpr Limit tile_side_limit{256, "cells to the side of a tile"};

/// The first of a row of tiles whose centre is not left of `pixel`.
int first_tile_from(int pixel, int side) { return -floor_div(side / 2 - pixel, side); }

/// What is left of a layer's offset once its tiles are moved to the nearest of the scene's.
PixelPos rest_of(PixelPos offset, int side) {
    return {offset.x - side * first_tile_from(offset.x, side),
            offset.y - side * first_tile_from(offset.y, side)};
}

Tile scene_tile(const PlacedTile& tile, const TilesetUse& use) {
    return {use.tile(tile.id).bits |
            ((tile.flips & PlacedTile::flip_x) != 0 ? Tile::flip_horizontal : 0) |
            ((tile.flips & PlacedTile::flip_y) != 0 ? Tile::flip_vertical : 0)};
}

}  // namespace

/// Puts each tile as low as it can go while staying above all the earlier ones that it overlaps.
/// Tile layers and object layers take turns, so either kind can lie between two of the other.
class LayerMaker::Stack {
public:
    Stack(LayerMaker& maker, const Place& place, int size)
        : maker_(maker), place_(place), size_(size), heights_(maker.bounds_.grown(1), -1) {}

    void add(Tile tile, PixelPos at, double alpha) {
        const int side = maker_.side_;
        const TileRect touched = tiles_touched(at);
        int height = -1;
        for (const TilePos under : touched) height = std::max<int>(height, heights_[under]);
        // A tile layer hangs a large tile from the bottom left.
        const TilePos anchor{floor_div(at.x, side), floor_div(at.y + size_, side) - 1};
        const bool fits = alpha == 1 && at.x % side == 0 && at.y % side == 0 && size_ % side == 0 &&
                          maker_.bounds_.contains(anchor) && height < highest - 1;
        height = fits ? (height + 2) & ~1 : std::max(height, 0) | 1;
        for (const TilePos under : touched) heights_[under] = static_cast<std::int8_t>(height);

        Layer& layer = layers_[height];
        if (fits) {
            if (layer.tiles.empty()) layer.tiles = maker_.new_grid(place_);
            layer.tiles[anchor] = tile;
        } else {
            limits::objects.check(++objects_, place_);
            const PlanePoint corner{double(at.x), double(at.y)};
            layer.objects.push_back(
                {.shape = {ShapeKind::rectangle, corner, double(size_), double(size_)},
                 .tile = tile,
                 .place = place_,
                 .opacity = alpha});
        }
        if (!fits || size_ != side) note_cover(tile, at);
    }

    /// To selectors and in messages, each part is the `whole`.
    std::vector<Layer> finish(const Layer& whole) && {
        std::vector<Layer> all;
        for (auto& [height, layer] : layers_) {
            if (height % 2 == 1) layer.kind = LayerKind::objects;
            layer.sort_by_y = height % 2 == 0;
            all.push_back(std::move(layer));
        }
        for (TileGrid& cover : covers_) all.push_back({.opacity = 0, .tiles = std::move(cover)});
        for (Layer& layer : all) {
            layer.name = whole.name;
            layer.properties = whole.properties;
            layer.place = place_;
        }
        return all;
    }

private:
    /// Bounds the number of layers: what would lie higher becomes an object.
    static constexpr int highest = 31;

    /// All that lies off the map on one side counts as the rim there.
    TileRect tiles_touched(PixelPos at) const {
        const TileRect rim = heights_.bounds();
        const auto tile_at = [&](int x, int y) {
            return TileRect{std::clamp(floor_div(x, maker_.side_), rim.x, rim.right() - 1),
                            std::clamp(floor_div(y, maker_.side_), rim.y, rim.bottom() - 1), 1, 1};
        };
        return unite(tile_at(at.x, at.y), tile_at(at.x + size_ - 1, at.y + size_ - 1));
    }

    /// Conventions ask what tile is in each place, and a tile is wherever it covers the centre.
    void note_cover(Tile tile, PixelPos at) {
        const auto first = [&](int pixel) { return first_tile_from(pixel, maker_.side_); };
        const TileRect covered{first(at.x), first(at.y), first(at.x + size_) - first(at.x),
                               first(at.y + size_) - first(at.y)};
        for (const TilePos place : intersect(covered, maker_.bounds_)) {
            const auto free = std::ranges::find_if(covers_, [&](const TileGrid& cover) {
                return cover[place].empty() || cover[place].id() == tile.id();
            });
            if (free != covers_.end()) {
                (*free)[place] = tile;
                continue;
            }
            if (std::ssize(covers_) < highest / 2) covers_.push_back(maker_.new_grid(place_));
            covers_.back()[place] = tile;
        }
    }

    LayerMaker& maker_;
    const Place& place_;
    int size_;  ///< Of a tile's picture.
    Grid<std::int8_t, TileSpace> heights_;
    std::map<int, Layer> layers_;  ///< By height: tiles at the even ones, objects at the odd.
    std::vector<TileGrid> covers_;
    std::int64_t objects_ = 0;
};

TileGrid LayerMaker::new_grid(const Place& place) {
    level_limit.check(tiles_made_ += static_cast<std::int64_t>(bounds_.area()), place);
    return TileGrid(bounds_);
}

Layer LayerMaker::named_after(const LayerInstance& instance) const {
    const PixelPos rest = rest_of(instance.offset, side_);
    return {.name = instance.def->name,
            .visible = instance.visible,
            .opacity = instance.opacity,
            .offset = {double(rest.x), double(rest.y)},
            .place = instance.place};
}

Layer LayerMaker::values(const LayerInstance& instance, const TilesetUse& use) {
    Layer layer = named_after(instance);
    layer.properties = {{std::string(int_grid_key), layer.name}};
    layer.tiles = new_grid(layer.place);
    for (const TilePos at : bounds_) {
        if (const int value = instance.values.value_or(cell_under(instance, side_, at)))
            layer.tiles[at] = use.tile(value);
    }
    return layer;
}

Layer LayerMaker::tiles(const LayerInstance& instance, const TilesetUse& use) {
    Layer layer = named_after(instance);
    if (instance.def->type == LayerType::int_grid)
        layer.properties = {{std::string(dressing_key), "true", "bool"}};
    const int size = use.tileset->tile_size.width;
    tile_side_limit.check(size / side_, layer.place);
    level_limit.check(static_cast<std::int64_t>(bounds_.area()), layer.place);
    const PixelPos shift = instance.offset - rest_of(instance.offset, side_);
    Stack stack(*this, instance.place, size);
    for (const PlacedTile& tile : instance.tiles) {
        // One that its picture has lost would pass for a tile of the next tileset.
        if (tile.id < use.tileset->tile_count)
            stack.add(scene_tile(tile, use), tile.at + shift, tile.alpha);
    }
    std::vector<Layer> parts = std::move(stack).finish(layer);
    if (parts.empty()) {
        layer.tiles = new_grid(layer.place);
    } else if (parts.size() == 1 && parts[0].kind == LayerKind::tiles) {
        layer.tiles = std::move(parts[0].tiles);
    } else {
        layer.kind = LayerKind::group;
        layer.children = std::move(parts);
    }
    return layer;
}

CellPos cell_under(const LayerInstance& instance, int side, TilePos tile) {
    return {floor_div(tile.x * side + side / 2 - instance.offset.x, instance.def->grid),
            floor_div(tile.y * side + side / 2 - instance.offset.y, instance.def->grid)};
}

IntGrid values_in(const Scene& scene, const LayerInstance& instance) {
    const std::string& name = instance.def->name;
    const auto layer = std::ranges::find_if(
        scene.layers, [&](const Layer& other) { return is_int_grid(other) && other.name == name; });
    const TilesetUse* use = layer == scene.layers.end() ? nullptr : int_grid_tileset(scene, *layer);
    if (use == nullptr)
        throw Error({utf8(scene.file)}, fmt::format("the IntGrid layer \"{}\" is gone", name));

    IntGrid values = instance.values;
    BitGrid seen(values.bounds());
    const int side = scene.projection.tile.width;
    for (const TilePos at : layer->tiles.bounds()) {
        const auto refuse = [&](const std::string& reason) {
            throw Error(layer->place,
                        fmt::format("cell {} of the IntGrid layer \"{}\" in \"{}\" {}",
                                    to_string(at), name, scene.name, reason));
        };
        const Tile tile = layer->tiles[at];
        const std::uint32_t number = tile.empty() ? 0 : tile.id() - use->first_id;
        if (number >= static_cast<std::uint32_t>(use->tileset->tile_count))
            refuse("can hold only the layer's own values");
        const auto value = static_cast<int>(number);
        const CellPos cell = cell_under(instance, side, at);
        if (!values.contains(cell)) {
            if (value != 0) refuse("is beyond the layer, which is moved");
            continue;
        }
        if (seen[cell] && values[cell] != value) {
            refuse(
                fmt::format("differs from a neighbour, but this layer has one value for each "
                            "{0}x{0} cells; change them together",
                            instance.def->grid / side));
        }
        values[cell] = value;
        seen.set(cell, true);
    }
    return values;
}

bool shows_tiles_of(const Layer& layer, const LayerInstance& instance) {
    return layer.name == instance.def->name && !is_int_grid(layer) &&
           (layer.kind == LayerKind::tiles || layer.kind == LayerKind::group);
}

void number_layers(Scene& scene) {
    std::vector<Object*> tile_objects;
    for (int id = 1; Layer * layer : all_layers(scene.layers)) {
        layer->id = id++;
        for (Object& object : layer->objects) {
            if (object.tile.empty() || !object.type.empty() || !object.name.empty()) continue;
            object.id = 0;
            tile_objects.push_back(&object);
        }
    }
    for (int id = next_object_id(scene); Object * object : tile_objects) object->id = id++;
}

}  // namespace libmap::ldtk
