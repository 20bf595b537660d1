#include "libmap/edit/ground.hpp"

#include <array>
#include <map>

#include "libmap/tiling/brush.hpp"
#include "libmap/tiling/palette.hpp"
#include "libmap/tiling/patches.hpp"

namespace libmap::editing {
namespace {

/// At which of a tile's corners, in reading order, its art bars the way.
struct Footing {
    std::array<bool, 4> walkers{};
    std::array<bool, 4> fliers{};

    void add(int corner, const CellProperties& said) {
        walkers[corner] |= said.blocks_walking();
        fliers[corner] |= said.blocks_flying();
    }

    friend bool operator==(const Footing&, const Footing&) = default;
};

class Footings {
public:
    Footings(const Scene& scene, const PropertyNames& names)
        : tilesets_(scene.tilesets), names_(names), palettes_(tiling::make_palettes(scene)) {}

    const Footing& operator[](Tile tile) {
        const auto [entry, added] = known_.try_emplace(tile.bits);
        if (added) entry->second = footing_of(tile);
        return entry->second;
    }

private:
    Footing footing_of(Tile tile) const {
        using namespace tiling;
        const TileRef found = find_tile(tilesets_, tile);
        if (!found) return {};
        const TileInfo* info = found.info();
        constexpr std::array corners{top_left, top_right, bottom_left, bottom_right};
        Footing footing;
        for (int i = 0; i < 4 && info != nullptr; ++i)
            footing.add(i, cell_properties(info->properties, names_));
        for (const Palette& palette : palettes_) {
            const Reading reading = palette.read(tile);
            // A tile of an edge or mixed set grows no rim: all of it is its highest terrain's.
            const bool rims = palette.kind == TerrainKind::corner;
            for (int i = 0; i < 4 && reading.is_terrain(); ++i)
                add_terrain(footing, i, palette,
                            rims ? reading.id[corners[i]] : reading.highest[0]);
        }
        return footing;
    }

    /// What any set says of a terrain holds in all that share it, and so in composed tiles too.
    void add_terrain(Footing& footing, int corner, const tiling::Palette& palette,
                     tiling::Rank terrain) const {
        for (const tiling::PaletteSet& part : palette.sets) {
            for (std::size_t number = 1; number < part.ranks.size() && terrain != 0; ++number) {
                if (part.ranks[number] != terrain) continue;
                footing.add(corner,
                            cell_properties(part.set->terrains[number - 1].properties, names_));
            }
        }
    }

    std::span<const TilesetUse> tilesets_;
    const PropertyNames& names_;
    std::vector<tiling::Palette> palettes_;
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

GroundBefore::GroundBefore(const Layer& layer, std::span<const TilePos> stroke)
    : tiles_(intersect(tiling::box_around(stroke).grown(brush_reach), layer.tiles.bounds())) {
    for (const TilePos at : tiles_.bounds()) tiles_[at] = layer.tiles[at];
}

void GroundBefore::update_cells(Scene& scene, const Layer& layer,
                                const PropertyNames& names) const {
    const int n = scene.projection.cells_per_tile;
    const BitGrid built = built_on(scene, cells_of(scene.projection, tiles_.bounds()));
    Footings footings(scene, names);
    for (const TilePos tile : tiles_.bounds()) {
        if (tiles_[tile] == layer.tiles[tile]) continue;
        const Footing& before = footings[tiles_[tile]];
        const Footing& now = footings[layer.tiles[tile]];
        if (now == before) continue;
        if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
        const CellRect cells = cells_of(scene.projection, tile);
        for (const CellPos at : cells) {
            const auto bars = [&](const std::array<bool, 4>& corners) {
                return corners_prevail(corners, at - cells.corner(), n);
            };
            Cell cell = scene.cells[at];
            const bool walled = built[at] || (cell.fly_blocked && !bars(before.fliers));
            cell.walk_blocked = bars(now.walkers) || (cell.walk_blocked && walled);
            cell.fly_blocked = bars(now.fliers) || (cell.fly_blocked && walled);
            scene.cells.set(at, cell);
        }
    }
}

}  // namespace libmap::editing
