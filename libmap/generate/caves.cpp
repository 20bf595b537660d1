// Caverns, one to a sector, joined by winding tunnels. Some hold a lake.

#include "libmap/generate/kinds.hpp"
#include "libmap/generate/sectors.hpp"

namespace libmap::generate {
namespace {

constexpr int cavern_sector_side = 12;
constexpr int tight_cavern_sector_side = 6;

/// Tunnels are at least two tiles wide. They cross lakes as fords, so no lake closes a way.
void dig_tunnel(Draft& draft, TilePos from, TilePos to, TileRect limit, Random& random) {
    const std::uint64_t seed = random.next();
    const int steps = 2 * static_cast<int>(distance(from, to)) + 2;
    TilePos at = from;
    for (int i = 0; i <= steps; ++i) {
        const double t = 1.0 * i / steps;
        const auto along = [&](int first, int last, int axis) {
            const double sway = 16 * t * (1 - t) * landscape_noise(seed, {i, 99 * axis}, 16);
            return first + static_cast<int>((last - first) * t + sway);
        };
        const TilePos next{std::clamp(along(from.x, to.x, 0), limit.x + 1, limit.right() - 2),
                           std::clamp(along(from.y, to.y, 1), limit.y + 1, limit.bottom() - 2)};
        pave(draft, passage(at, next), Surface::path);
        at = next;
    }
}

void dig_cavern(Draft& draft, const Materials& materials, TilePos middle, double radius,
                TileRect limit, Random& random) {
    for (const TilePos tile : blob(middle, radius, random.next(), limit)) {
        draft[tile].surface = Surface::path;
    }
    if (!materials.has_water() || radius < 4.2 || !random.chance(0.7)) return;
    const TilePos lake = random_tile(square(middle, 2), random);
    for (const TilePos tile : blob(lake, radius * 0.8, random.next(), limit)) {
        draft[tile].surface = Surface::water;
    }
}

/// Fills in the hollows that the caverns' ragged outlines left apart from the rest.
void fill_hollows(Draft& draft) {
    Grid<std::uint8_t, TileSpace> reached(draft.bounds());
    flood(draft.bounds(), draft.start, [&](TilePos tile) {
        return draft[tile].surface != Surface::none && std::exchange(reached[tile], 1) == 0;
    });
    for (const TilePos tile : draft.bounds()) {
        if (reached[tile] == 0) draft[tile] = {};
    }
}

}  // namespace

void draft_caves(Draft& draft, const Materials& materials, Random& random) {
    draft.background = darkness;
    const TileRect limit = draft.bounds().grown(-2);
    const Sectors sectors(limit, cavern_sector_side, tight_cavern_sector_side);
    Grid<TilePos, TileSpace> places(sectors.all());
    for (const TilePos sector : sectors.all()) {
        const TileRect area = sectors[sector];
        const int side = std::min(area.width, area.height);
        places[sector] =
            sector == sectors.middle() ? draft.start : random_tile(area.grown(-side / 3), random);
        const double radius = std::clamp(side, 9, 16) * (0.2 + 0.2 * random.fraction());
        dig_cavern(draft, materials, places[sector], radius, limit, random);
    }
    const std::vector<SectorLink> links = link_sectors(sectors, 0.25, random);
    for (const SectorLink& link : links)
        dig_tunnel(draft, places[link.from], places[link.to], limit, random);
    pave(draft, square(draft.start, 2), Surface::path);
    fill_hollows(draft);

    const std::uint64_t seed = random.next();
    for (const TilePos tile : limit) {
        Plot& plot = draft[tile];
        if (plot.surface == Surface::none) continue;
        const double level = plot.wet() ? -1 : 2 + 2 * landscape_noise(seed, tile, 16);
        plot.height = static_cast<std::int8_t>(level);
        if (!plot.clear()) continue;
        if (random.chance(0.04)) plot.scenery = Scenery::boulder;
        if (random.chance(0.3 * landscape_noise(seed + 2, tile, 5) - 0.03))
            plot.scenery = Scenery::crystal;
    }
    wall_in(draft, Wall::rock, Surface::path);
    mark_places(draft, links, places, random);
}

}  // namespace libmap::generate
