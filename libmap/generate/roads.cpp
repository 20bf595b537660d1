#include "libmap/generate/roads.hpp"

#include <limits>

namespace libmap::generate {
namespace {

/// What it costs to lay a road over a tile; 0 if none may go there.
std::uint8_t road_toll(const Plot& plot, TilePos tile, std::uint64_t seed) {
    if (plot.built_on || plot.surface < Surface::water || plot.scenery == Scenery::crop) return 0;
    if (plot.wall != Wall::none) return plot.wall == Wall::rock ? 60 : 0;
    if (plot.surface == Surface::water) return 50;
    if (plot.surface == Surface::shore) return 14;
    const double roughness = 1 + landscape_noise(seed, tile, 6);
    return static_cast<std::uint8_t>(2 + 4 * roughness * roughness);
}

constexpr std::uint8_t no_way = 255;

/// For each tile, the step of `around` by which the cheapest road from the start enters it.
/// Costs are small whole numbers, so a ring of buckets takes the place of a heap.
Grid<std::uint8_t, TileSpace> cheapest_ways(const Draft& draft, std::uint64_t seed) {
    const TileRect padded = draft.bounds().grown(1);
    Grid<std::uint8_t, TileSpace> tolls(padded);
    for (const TilePos tile : draft.bounds()) tolls[tile] = road_toll(draft[tile], tile, seed);
    Grid<std::uint8_t, TileSpace> ways(padded, no_way);
    Grid<int, TileSpace> costs(padded, std::numeric_limits<int>::max());
    std::array<std::vector<TilePos>, 256> buckets;
    buckets[0] = {draft.start};
    costs[draft.start] = 0;
    for (int cost = 0, highest = 0; cost <= highest; ++cost) {
        std::vector<TilePos>& bucket = buckets[cost % buckets.size()];
        for (const TilePos tile : bucket) {
            if (costs[tile] != cost) continue;
            for (std::size_t way = 0; way < around.size(); ++way) {
                const TilePos next = tile + around[way];
                const int total = cost + tolls[next] * (way < 4 ? 2 : 3);
                if (total == cost || total >= costs[next]) continue;
                if (tolls[{tile.x, next.y}] == 0 || tolls[{next.x, tile.y}] == 0) continue;
                costs[next] = total;
                ways[next] = static_cast<std::uint8_t>(way);
                buckets[total % buckets.size()].push_back(next);
                highest = std::max(highest, total);
            }
        }
        bucket.clear();
    }
    return ways;
}

void lay_road_tile(Draft& draft, const Materials& materials, TilePos tile) {
    // A bridge that grows no rim of its own needs more width.
    const bool wide = !materials.outranks(Surface::paving, Surface::water) ||
                      materials.projection.cells_per_tile == 1;
    for (const TilePos near : intersect(square(tile, 1), draft.bounds().grown(-2))) {
        Plot& plot = draft[near];
        if (plot.wall == Wall::rock) plot.wall = Wall::none;
        if (plot.scenery != Scenery::crop) plot.scenery = Scenery::none;
        if (plot.wet() && (wide || near == tile)) plot = {Surface::paving};
    }
    if (draft[tile].surface != Surface::paving) draft[tile].surface = Surface::path;
}

}  // namespace

void lay_roads(Draft& draft, const Materials& materials, const std::vector<TilePos>& goals,
               std::uint64_t seed) {
    Grid<std::uint8_t, TileSpace> ways = cheapest_ways(draft, seed);
    for (TilePos tile : goals) {
        // A tile's way is forgotten once it has a road, so the next road ends where it meets it.
        while (ways[tile] != no_way) {
            lay_road_tile(draft, materials, tile);
            tile = tile - around[std::exchange(ways[tile], no_way)];
        }
    }
}

}  // namespace libmap::generate
