#include "libmap/edit/ground.hpp"

#include <array>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/scene/solid.hpp"
#include "libmap/tiling/brush.hpp"

namespace libmap::editing {
namespace {

/// What a tile's art says about walking on it.
struct Footing {
    std::array<bool, 4> barred{};  ///< By quarter, in reading order.
    bool solid = false;            ///< Fliers are barred too.

    /// Of a cell at this offset in a tile of `n` cells a side.
    bool bars(CellPos offset, int n) const {
        if (n == 1) return barred[0] + barred[1] + barred[2] + barred[3] > 2;
        return barred[(2 * offset.y >= n ? 2 : 0) + (2 * offset.x >= n ? 1 : 0)];
    }

    friend bool operator==(const Footing&, const Footing&) = default;
};

bool says_barred(const Properties& properties) {
    const Property* walkable = find_property(properties, "walkable");
    return says_solid(properties) || (walkable != nullptr && parse_bool(walkable->value) == false);
}

Footing footing_of(std::span<const TilesetUse> tilesets, Tile tile) {
    const TileRef found = find_tile(tilesets, tile);
    if (!found) return {};
    if (const TileInfo* info = found.info(); info != nullptr && says_barred(info->properties)) {
        return {{true, true, true, true},
                says_solid(info->properties) && !has_flag(info->properties, "flyable")};
    }
    Footing footing;
    for (const TerrainSet& set : found.tileset->terrain_sets) {
        const auto wang = set.tiles.find(found.index);
        if (wang == set.tiles.end()) continue;
        constexpr std::array corners{7, 1, 5, 3};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::size_t terrain = wang->second[corners[i]];
            footing.barred[i] |= terrain > 0 && terrain <= set.terrains.size() &&
                                 says_barred(set.terrains[terrain - 1].properties);
        }
    }
    auto& b = footing.barred;
    if (tile.bits & Tile::flip_diagonal) b = {b[0], b[2], b[1], b[3]};
    if (tile.bits & Tile::flip_horizontal) b = {b[1], b[0], b[3], b[2]};
    if (tile.bits & Tile::flip_vertical) b = {b[2], b[3], b[0], b[1]};
    return footing;
}

class Footings {
public:
    explicit Footings(std::span<const TilesetUse> tilesets) : tilesets_(tilesets) {}

    const Footing& operator[](Tile tile) {
        const auto [entry, added] = known_.try_emplace(tile.bits);
        if (added) entry->second = footing_of(tilesets_, tile);
        return entry->second;
    }

private:
    std::span<const TilesetUse> tilesets_;
    std::map<std::uint32_t, Footing> known_;
};

BitGrid built_on(const Scene& scene, CellRect area) {
    BitGrid built = under_standing_tiles(scene, area);
    for (const Building& building : scene.buildings) {
        for (const CellPos offset : building.art->footprint) {
            if (area.contains(building.cell + offset)) built.set(building.cell + offset, true);
        }
    }
    return built;
}

}  // namespace

BitGrid under_standing_tiles(const Scene& scene, CellRect area) {
    BitGrid under(area);
    for (const Layer* layer : all_layers(scene.layers)) {
        if (!has_flag(layer->properties, standing_property)) continue;
        for (const CellPos at : area) {
            if (!layer->tiles.value_or(tile_of(scene.projection, at)).empty()) under.set(at, true);
        }
    }
    return under;
}

GroundBefore::GroundBefore(const Scene& scene, const Layer& layer, std::span<const TilePos> stroke)
    : tilesets_(scene.tilesets) {
    TileRect box;
    for (const TilePos tile : stroke) box = unite(box, {tile.x, tile.y, 1, 1});
    tiles_ = TileGrid(intersect(box.grown(brush_reach), layer.tiles.bounds()));
    for (const TilePos at : tiles_.bounds()) tiles_[at] = layer.tiles[at];
}

void GroundBefore::update_cells(Scene& scene, const Layer& layer) const {
    const int n = scene.projection.cells_per_tile;
    const BitGrid built = built_on(scene, cells_of(scene.projection, tiles_.bounds()));
    Footings old_footings(tilesets_);
    Footings new_footings(scene.tilesets);
    for (const TilePos tile : tiles_.bounds()) {
        if (tiles_[tile] == layer.tiles[tile]) continue;
        const Footing& before = old_footings[tiles_[tile]];
        const Footing& now = new_footings[layer.tiles[tile]];
        if (now == before) continue;
        if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
        const CellRect cells = cells_of(scene.projection, tile);
        for (const CellPos at : cells) {
            const bool bars = now.bars(at - cells.corner(), n);
            Cell cell = scene.cells[at];
            const bool walled = cell.fly_blocked && !before.solid;
            cell.walk_blocked = bars || (cell.walk_blocked && (walled || built[at]));
            cell.fly_blocked = walled || now.solid;
            scene.cells.set(at, cell);
        }
    }
}

}  // namespace libmap::editing
