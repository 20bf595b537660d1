#include <algorithm>
#include <set>

#include "libmap/layouts/blocks.hpp"
#include "libmap/layouts/guess.hpp"
#include "libmap/layouts/likeness.hpp"

namespace libmap::layouts {
namespace {

/// A blob's terrain, and its ground.
using Pair = std::pair<int, int>;

struct BlobTile {
    Pair pair;
    Mask mask = 0;
    bool unsure = false;
};

bool has_bridge(Mask mask) {
    return std::any_of(tiling::edge_sides.begin(), tiling::edge_sides.end(), [&](int edge) {
        return has_bit(mask, edge) && !has_bit(mask, edge + 1) && !has_bit(mask, edge - 1);
    });
}

struct Fit {
    Mask mask = 0;
    int cost = 0;
};

/// The shape that suits a tile best, if it shows this blob on this ground. A spot that is like
/// neither is taken for the rim, which lies at inner corners and fills narrow strips.
Fit fit_blob(const TileEvidence& spots, Pair pair) {
    const auto cost = [&](int spot, int terrain) {
        return std::min(spots[spot][terrain], foreign);
    };
    Fit best{0, 10 * foreign};
    for (const Mask mask : layout_named("blob-godot").masks) {
        if (mask < 0) continue;
        int total = cost(Spots::middle, pair.first);
        for (int side = 0; side < 8; ++side) {
            const bool rim = side % 2 == 0 ? has_bit(mask, side) : !has_bit(mask, side);
            const int own = cost(side, has_bit(mask, side) ? pair.first : pair.second);
            total += rim ? own * 9 / 10 : own;
        }
        if (total < best.cost) best = {mask, total};
    }
    return best;
}

std::map<int, BlobTile> read_by_spots(const SheetEvidence& evidence) {
    std::map<int, BlobTile> tiles;
    for (int tile = 0; tile < evidence.sheet->count(); ++tile) {
        const TileEvidence& spots = evidence.tiles[tile];
        std::set<int> seen;
        for (const Unlikeness& spot : spots) {
            if (!spot.empty()) seen.insert(likest_terrain(spot));
        }
        const bool unsure = seen.erase(unknown_terrain) > 0;
        int least = 5 * foreign;
        for (const int terrain : seen) {
            for (const int ground : seen) {
                if (terrain == 0 || terrain == ground) continue;
                const Fit fit = fit_blob(spots, {terrain, ground});
                if (fit.cost >= least) continue;
                least = fit.cost;
                tiles[tile] = {{terrain, ground}, fit.mask, unsure};
            }
        }
    }
    return tiles;
}

/// No other picture passes for a block of 47 tiles, and its layout tells what a thin rim cannot.
void read_by_layout(const SheetEvidence& evidence, std::map<int, BlobTile>& tiles) {
    const CutSheet& sheet = *evidence.sheet;
    for (const std::string_view name : {"blob-godot", "blob-tilesetter"}) {
        const Layout& layout = layout_named(name);
        for (const TilePos block : search_blocks(sheet, layout)) {
            std::map<Mask, int> shapes;
            for (const TilePos at : TileRect::of(layout.size)) {
                const int tile = sheet.number_at(block + at);
                if (layout.mask_at(at) >= 0 && !sheet.is_blank(tile))
                    shapes[layout.mask_at(at)] = tile;
            }
            if (!shapes.contains(255)) continue;
            const int terrain = likest_terrain(evidence.tiles[shapes[255]][Spots::middle]);
            const int ground = likest_terrain(evidence.tiles[shapes[28]][tiling::top_left]);
            if (terrain <= 0) continue;
            for (const auto& [mask, tile] : shapes)
                tiles[tile] = {{terrain, ground == terrain ? 0 : std::max(ground, 0)}, mask};
        }
    }
}

}  // namespace

GuessedSet guess_blob_set(const SheetEvidence& evidence) {
    // A blob has 34 shapes with a bridge, and a road 15.
    constexpr std::size_t least_bridges = 11;
    std::map<int, BlobTile> tiles = read_by_spots(evidence);
    read_by_layout(evidence, tiles);
    std::map<Pair, std::set<Mask>> bridges;
    for (const auto& [tile, blob] : tiles) {
        if (has_bridge(blob.mask)) bridges[blob.pair].insert(blob.mask);
    }
    std::erase_if(
        tiles, [&](const auto& tile) { return bridges[tile.second.pair].size() < least_bridges; });
    if (tiles.empty()) return {};

    const auto with_corners = std::count_if(tiles.begin(), tiles.end(), [](const auto& tile) {
        return (tile.second.mask & full_mask(TerrainKind::corner)) != 0;
    });
    GuessedSet set{4 * with_corners < std::ssize(tiles) ? TerrainKind::edge : TerrainKind::mixed};
    const auto id_of = [&](Mask mask, Pair pair) {
        return id_of_mask(mask, static_cast<std::uint8_t>(pair.first),
                          static_cast<std::uint8_t>(pair.second), set.kind);
    };
    std::set<Pair> with_lone_piece;
    for (const auto& [tile, blob] : tiles) {
        // A second thing that stands alone on the ground is more likely a tree.
        if (blob.mask != 0 || with_lone_piece.insert(blob.pair).second) {
            set.tiles[tile] = {id_of(blob.mask, blob.pair), blob.unsure, false, blob.mask == 0};
        }
    }
    for (int tile = 0; tile < evidence.sheet->count(); ++tile) {
        if (evidence.sheet->is_blank(tile)) continue;
        const TileEvidence& spots = evidence.tiles[tile];
        const int terrain = likest_terrain(spots[tiling::top]);
        const auto shows_it = [&](const Unlikeness& spot) {
            return likest_terrain(spot) == terrain;
        };
        if (terrain > 0 && std::all_of(spots.begin(), spots.end() - 1, shows_it))
            set.tiles.try_emplace(tile, Guess{.id = id_of(0, {terrain, terrain}),
                                              .ornament = !shows_it(spots.back())});
    }
    for (const auto& [tile, terrain] : evidence.plain_tiles)
        set.tiles[tile] = {id_of(0, {terrain, terrain})};
    return set;
}

}  // namespace libmap::layouts
