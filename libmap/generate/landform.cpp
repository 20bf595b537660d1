#include "libmap/generate/landform.hpp"

#include <algorithm>

#include "libmap/core/noise.hpp"

namespace libmap::generate {
namespace {

constexpr int cliff_height = 4;

int shorter_side(const Draft& draft) {
    return std::min(draft.bounds().width, draft.bounds().height);
}

bool is_wet(const Plot& plot) { return plot.wet(); }
bool is_dry(const Plot& plot) { return !plot.wet(); }

/// Above 0 on land. Noise both bends the island's outline and frays it.
double elevation(const Draft& draft, TilePos tile, std::uint64_t seed) {
    const TileRect bounds = draft.bounds();
    const double x = 2.0 * (tile.x - draft.start.x) / bounds.width;
    const double y = 2.0 * (tile.y - draft.start.y) / bounds.height;
    const double outward = x * x + y * y - 0.6 * x * x * y * y;
    const double edge = std::max(std::abs(x), std::abs(y));
    const double bays = landscape_noise(seed, tile, shorter_side(draft) / 4.5);
    const double fray =
        landscape_noise(seed + 2, tile, 7) * std::min(0.2, 14.0 / shorter_side(draft));
    return 0.62 - outward + (0.72 * bays + fray) * smooth_step(0.02, 0.3, outward) -
           0.9 * smooth_step(0.74, 1, edge);
}

/// Makes the sea shallow near the land, and the land sandy near the sea.
void shape_coast(Draft& draft, std::uint64_t seed) {
    const double scale = std::min(shorter_side(draft) / 96.0, 1.3);
    const auto from_sea = distances_from(draft, is_wet);
    const auto from_land = distances_from(draft, is_dry);
    for (const TilePos tile : draft.bounds()) {
        if (std::max(from_sea[tile], from_land[tile]) > 12) continue;
        const double width = scale * (1 + landscape_noise(seed, tile, 13));
        if (draft[tile].wet() && from_land[tile] < 2.9 + 2.4 * width) {
            draft[tile] = {.surface = Surface::water, .height = -1};
        } else if (!draft[tile].wet() && from_sea[tile] < 1.5 + 1.5 * width) {
            draft[tile] = {.surface = Surface::shore};
        }
    }
}

void flood_tiles(Draft& draft, const std::vector<TilePos>& tiles, double spared) {
    for (const TilePos tile : tiles) {
        if (draft[tile].wet() || distance(tile, draft.start) < spared) continue;
        draft[tile] = {.surface = Surface::water, .height = -1};
    }
}

/// The river flows away from the start, and sways to both sides.
void run_river(Draft& draft, TilePos spring, double spared, std::uint64_t seed) {
    const double way_x = (spring.x - draft.start.x) / distance(spring, draft.start);
    const double way_y = (spring.y - draft.start.y) / distance(spring, draft.start);
    double x = spring.x;
    double y = spring.y;
    for (int step = 0; step < shorter_side(draft); ++step) {
        const TilePos tile{static_cast<int>(x), static_cast<int>(y)};
        if (!draft.bounds().contains(tile) || draft[tile].surface == Surface::sea) return;
        const double sway = 1.7 * value_noise(seed, step / 9.0, 0);
        const double pace = 1 / std::sqrt(1 + sway * sway);
        x += (way_x - way_y * sway) * pace;
        y += (way_y + way_x * sway) * pace;
        std::vector<TilePos> bed;
        for (const TilePos near : intersect(square(tile, 2), draft.bounds())) {
            if (distance(near, tile) < 2.3) bed.push_back(near);
        }
        flood_tiles(draft, bed, spared);
    }
}

/// Of some random tiles, the one with the most `room` around it.
template <class Room>
TilePos roomiest_tile(const Draft& draft, Random& random, const Room& room) {
    TilePos best = random_tile(draft.bounds(), random);
    for (int i = 0; i < 40; ++i) {
        const TilePos tile = random_tile(draft.bounds(), random);
        if (room(tile) > room(best)) best = tile;
    }
    return best;
}

/// A cliff stands on each tile that has lower ground beside it. Those that face the viewer are
/// deeper, as a rock face would look.
void add_cliffs(Draft& draft, std::uint64_t seed) {
    for (const TilePos tile : draft.bounds().grown(-3)) {
        Plot& plot = draft[tile];
        if (plot.height <= lowland) continue;
        const int depth = landscape_noise(seed, tile, 5) > -0.25 ? 2 : 1;
        for (const TilePos near : TileRect{tile.x - 1, tile.y - 1, 2 + depth, 2 + depth}) {
            if (draft[near].height < plot.height) plot.wall = Wall::rock;
        }
        if (plot.wall == Wall::rock || plot.height > lowland + cliff_height)
            plot.surface = Surface::path;
    }
}

}  // namespace

void raise_island(Draft& draft, Random& random) {
    const std::uint64_t seed = random.next();
    const TileRect inner = draft.bounds().grown(shorter_side(draft) < 32 ? -3 : -5);
    for (const TilePos tile : draft.bounds()) {
        const bool dry = inner.contains(tile) && (square(draft.start, 2).contains(tile) ||
                                                  elevation(draft, tile, seed) > 0);
        draft[tile] = dry ? Plot{.surface = Surface::land, .height = lowland}
                          : Plot{.surface = Surface::sea, .height = -2};
    }
    shape_coast(draft, random.next());
}

void add_lakes(Draft& draft, double spared, Random& random) {
    const auto from_sea = distances_from(draft, is_wet);
    const auto room = [&](TilePos tile) {
        return std::min({from_sea[tile] * 0.4, distance(tile, draft.start) - spared, 7.0});
    };
    // As many as keep the rivers' total length in step with the area.
    const int count = 1 + std::max(draft.bounds().width, draft.bounds().height) / 100;
    for (int i = 0; i < count; ++i) {
        const TilePos lake = roomiest_tile(draft, random, room);
        if (room(lake) < 2) continue;
        flood_tiles(draft, blob(lake, room(lake), random.next(), draft.bounds()), spared);
        run_river(draft, lake, spared, random.next());
    }
}

std::vector<TilePos> add_hills(Draft& draft, double spared, Random& random) {
    const auto from_water = distances_from(draft, is_wet);
    const auto room = [&](TilePos tile) {
        if (draft[tile].height > lowland) return 0.0;
        return std::min({from_water[tile] - 2.0, distance(tile, draft.start) - spared, 12.0});
    };
    const auto raise = [&](TilePos middle, double radius, int level) {
        for (const TilePos tile : blob(middle, radius, random.next(), draft.bounds())) {
            if (from_water[tile] < 3 || distance(tile, draft.start) < spared) continue;
            const auto height = static_cast<std::int8_t>(lowland + level * cliff_height);
            draft[tile].height = std::max(draft[tile].height, height);
        }
    };
    std::vector<TilePos> summits;
    for (std::size_t i = 0; i <= draft.bounds().area() / 9000; ++i) {
        const TilePos summit = roomiest_tile(draft, random, room);
        const double radius = room(summit);
        if (radius < 3.5) continue;
        raise(summit, radius * 0.8, 1);
        const TileRect slopes = square(summit, static_cast<int>(radius * 0.8));
        for (int spur = 0; spur < 4; ++spur) raise(random_tile(slopes, random), radius * 0.5, 1);
        if (radius > 10) raise(summit - TilePos{1, 1}, radius * 0.5, 2);
        summits.push_back(summit - TilePos{1, 1});
    }
    add_cliffs(draft, random.next());
    return summits;
}

}  // namespace libmap::generate
