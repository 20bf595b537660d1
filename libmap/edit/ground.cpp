#include "libmap/edit/ground.hpp"

#include <array>
#include <map>

#include "libmap/meaning/follow.hpp"
#include "libmap/meaning/ground.hpp"
#include "libmap/tiling/brush.hpp"
#include "libmap/tiling/palette.hpp"
#include "libmap/tiling/patches.hpp"

namespace libmap::editing {
namespace {

class Footings {
public:
    explicit Footings(const Scene& scene)
        : tilesets_(scene.tilesets),
          conventions_(*scene.conventions),
          palettes_(tiling::make_palettes(scene)) {}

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
        for (int i = 0; i < 4 && info != nullptr; ++i) add(footing, i, info->properties);
        for (const Palette& palette : palettes_) {
            const TileTerrain reading = palette.read(tile);
            // A tile of an edge or mixed set grows no rim: all of it is its highest terrain's.
            const bool rims = palette.kind == TerrainKind::corner;
            for (int i = 0; i < 4 && reading.is_terrain(); ++i)
                add_terrain(footing, i, palette,
                            rims ? reading.id[corners[i]] : reading.highest[0]);
        }
        return footing;
    }

    void add(Footing& footing, int corner, const Properties& properties) const {
        const CellProperties said = cell_properties(properties, conventions_);
        footing.add(corner, said.blocks_walking(), said.blocks_flying());
    }

    /// What any set says of a terrain holds in all that share it, and so in composed tiles too.
    void add_terrain(Footing& footing, int corner, const tiling::Palette& palette,
                     tiling::Rank terrain) const {
        for (const tiling::PaletteSet& part : palette.sets) {
            for (std::size_t number = 1; number < part.ranks.size() && terrain != 0; ++number) {
                if (part.ranks[number] != terrain) continue;
                add(footing, corner, part.set->terrains[number - 1].properties);
            }
        }
    }

    std::span<const TilesetUse> tilesets_;
    const Conventions& conventions_;
    std::vector<tiling::Palette> palettes_;
    std::map<std::uint32_t, Footing> known_;
};

}  // namespace

GroundBefore::GroundBefore(const Layer& layer, std::span<const TilePos> stroke)
    : tiles_(intersect(tiling::box_around(stroke).grown(brush_reach), layer.tiles.bounds())) {
    for (const TilePos at : tiles_.bounds()) tiles_[at] = layer.tiles[at];
}

void GroundBefore::update_cells(Scene& scene, const Layer& layer) const {
    // The properties of terrains are built-in words.
    if (!scene.conventions->has_builtin_cells()) return;
    const BitGrid built = built_on(scene, cells_of(scene.projection, tiles_.bounds()));
    Footings footings(scene);
    for (const TilePos tile : tiles_.bounds()) {
        if (tiles_[tile] == layer.tiles[tile]) continue;
        change_footing(scene, tile, footings[tiles_[tile]], footings[layer.tiles[tile]], built);
    }
}

}  // namespace libmap::editing
