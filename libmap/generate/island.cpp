// An island: a village round the start, and roads from it to hamlets, hilltops and piers.

#include "libmap/generate/kinds.hpp"
#include "libmap/generate/landform.hpp"
#include "libmap/generate/roads.hpp"

namespace libmap::generate {
namespace {

bool is_meadow(const Draft& draft, TileRect area) {
    for (const TilePos tile : area) {
        const Plot plot = draft.plots.value_or(tile);
        if (!plot.clear() || plot.surface != Surface::land || plot.scenery == Scenery::crop) {
            return false;
        }
    }
    return true;
}

void grow_woods(Draft& draft, double village_radius, Random& random) {
    const std::uint64_t seed = random.next();
    for (const TilePos tile : draft.bounds()) {
        Plot& plot = draft[tile];
        if (!plot.clear()) continue;
        const double luck = random.fraction();
        const double growth = landscape_noise(seed, tile, 13);
        if (plot.surface == Surface::shore) {
            if (luck < 0.05 + 0.14 * growth) plot.scenery = Scenery::palm;
            if (luck > 0.988) plot.scenery = Scenery::boulder;
        } else if (plot.height > lowland) {
            if (luck < 0.3 + 0.3 * growth && plot.surface == Surface::land)
                plot.scenery = Scenery::conifer;
            if (luck > 0.92) plot.scenery = Scenery::boulder;
        } else if (distance(tile, draft.start) < village_radius + 2) {
            if (luck < 0.08) plot.scenery = luck < 0.04 ? Scenery::garden_tree : Scenery::bush;
        } else if (luck < std::clamp((growth - 0.02) * 2.2, 0.012, 0.5)) {
            const double kind = landscape_noise(seed + 2, tile, 18) + 0.3 * random.fraction();
            plot.scenery = kind > 0.5     ? Scenery::conifer
                           : kind < -0.42 ? Scenery::garden_tree
                                          : Scenery::tree;
        } else if (luck > 0.975) {
            plot.scenery = luck > 0.992 ? Scenery::boulder : Scenery::bush;
        }
    }
}

/// Builds up to `count` houses, as near to `middle` as they fit. Adds their doors to `goals`.
void build_houses(Draft& draft, const Materials& materials, TilePos middle, int count,
                  std::vector<TilePos>& goals, Random& random) {
    for (int attempt = 0; attempt < 100 && count > 0; ++attempt) {
        const Art house = materials.pick(Scenery::house, random.next());
        if (!house) return;
        const Size size = site_size(*house, materials);
        const TilePos spot = random_tile(square(middle, size.height + 2 + attempt / 12), random);
        const TileRect site = site_around(spot, *house, materials);
        if (!is_meadow(draft, site.grown(2))) continue;
        // Trees in front would hide the house.
        for (const TilePos tile : TileRect{site.x, site.y, site.width + 2, site.height + 2}) {
            draft[tile].scenery = Scenery::none;
        }
        goals.push_back(erect(draft, materials, house, site.corner()));
        draft[{site.right(), site.y + random.below(size.height)}].scenery = Scenery::clutter;
        --count;
    }
}

/// A fenced field near `middle`, if there is room. Adds its gate to `goals`.
void sow_field(Draft& draft, TilePos middle, std::vector<TilePos>& goals, Random& random) {
    for (int attempt = 0; attempt < 60; ++attempt) {
        const TilePos spot = random_tile(square(middle, 8 + attempt / 8), random);
        const TileRect field{spot.x - 4, spot.y - 3, random.between(7, 9), random.between(6, 7)};
        if (!is_meadow(draft, field.grown(2))) continue;
        for (const TilePos tile : field.grown(1)) draft[tile].scenery = Scenery::none;
        build_ring(draft, field, Wall::fence);
        for (const TilePos tile : field.grown(-2)) {
            draft[tile].surface = Surface::path;
            draft[tile].scenery = Scenery::crop;
        }
        goals.push_back({middle_of(field).x, field.bottom() - 1});
        draft[goals.back()].wall = Wall::none;
        return;
    }
}

/// A paved court with what is left of a wall.
void build_ruin(Draft& draft, TilePos summit, Random& random) {
    const TileRect court = square(summit, 2);
    if (!all_clear(draft, court.grown(1))) return;
    for (const TilePos tile : court.grown(1)) draft[tile].scenery = Scenery::none;
    pave(draft, court.grown(-1), Surface::paving);
    for (const TilePos tile : court) {
        const int x = std::abs(tile.x - summit.x);
        const int y = std::abs(tile.y - summit.y);
        if (x + y == 4 || (x + y == 3 && random.chance(0.55))) draft[tile].wall = Wall::masonry;
    }
}

/// Builds a pier where a line from the start leaves the land. Returns the tile at its foot.
TilePos build_pier(Draft& draft, const Materials& materials, TilePos way) {
    constexpr int length = 3;
    const TileRect inner = draft.bounds().grown(-3);
    TilePos foot = draft.start;
    for (TilePos tile = foot; draft.plots.value_or(tile).surface > Surface::sea;
         tile = tile + way) {
        if (draft[tile].clear()) foot = tile;
    }
    TilePos end = foot;
    for (int i = 0; i < length && inner.contains(end + way) && draft[end + way].wet(); ++i) {
        end = end + way;
        draft[end] = {Surface::paving};
    }
    draft.exits.push_back(square(end));
    if (const Art boat = materials.pick(Scenery::boat, 0)) {
        const TilePos berth = end + TilePos{2 * way.y + way.x, 2 * way.x + way.y};
        const Size size = site_size(*boat, materials);
        bool afloat = true;
        for (const TilePos tile : TileRect::of(size).grown(1)) {
            afloat = afloat && draft.plots.value_or(berth + tile).wet();
        }
        if (afloat) erect(draft, materials, boat, berth);
    }
    return foot;
}

}  // namespace

void draft_island(Draft& draft, const Materials& materials, Random& random) {
    const TileRect bounds = draft.bounds();
    const double village_radius =
        std::clamp(std::min(bounds.width, bounds.height) / 9.0, 4.0, 12.0);
    raise_island(draft, random);
    add_lakes(draft, village_radius, random);
    const std::vector<TilePos> summits = add_hills(draft, village_radius, random);
    grow_woods(draft, village_radius, random);

    std::vector<TilePos> goals = summits;
    for (const TilePos summit : summits) {
        build_ruin(draft, summit, random);
        draft.lairs.push_back(square(summit));
    }
    for (const TilePos tile : square(draft.start, 2)) draft[tile].scenery = Scenery::none;
    const TileRect green = square(draft.start, village_radius > 8 ? 2 : 1);
    for (const TilePos tile : green) {
        if (distance(tile, draft.start) < 2.5) draft[tile].surface = Surface::paving;
    }
    build_houses(draft, materials, draft.start, static_cast<int>(village_radius * 0.6), goals,
                 random);
    sow_field(draft, draft.start, goals, random);
    for (std::size_t i = 0; i < bounds.area() / 2500; ++i) {
        const TilePos hamlet = random_tile(bounds, random);
        if (draft[hamlet].height != lowland || distance(hamlet, draft.start) < 25) continue;
        build_houses(draft, materials, hamlet, random.between(1, 3), goals, random);
        if (random.chance(0.6)) sow_field(draft, hamlet, goals, random);
    }
    for (const TilePos way : {TilePos{0, 1}, TilePos{1, 0}}) {
        goals.push_back(build_pier(draft, materials, way));
    }
    lay_roads(draft, materials, goals, random.next());
    draft[draft.start + TilePos{-1, -1}].scenery = Scenery::well;
}

}  // namespace libmap::generate
