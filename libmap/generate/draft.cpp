#include "libmap/generate/draft.hpp"

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/noise.hpp"
#include "libmap/scene/ground_plan.hpp"

namespace libmap::generate {
namespace {

/// The column of the first gap in the south wall, else the middle one.
int door_column(const BuildingArt& art, CellRect plan) {
    for (const CellPos cell : art.covered) {
        const bool gap =
            std::find(art.footprint.begin(), art.footprint.end(), cell) == art.footprint.end();
        if (gap && cell.y == plan.bottom() - 1) return cell.x;
    }
    return plan.x + plan.width / 2;
}

}  // namespace

Draft blank_draft(Size size, const Materials& materials) {
    const std::int64_t longest = std::max(size.width, size.height);
    limits::side.check(longest * materials.projection.cells_per_tile, {});
    const TileRect bounds = TileRect::of(size);
    return {.plots = Grid<Plot, TileSpace>(bounds), .start = middle_of(bounds)};
}

double distance(TilePos a, TilePos b) {
    const TilePos step = a - b;
    return std::sqrt(1.0 * step.x * step.x + 1.0 * step.y * step.y);
}

TilePos random_tile(TileRect within, Random& random) {
    return {within.x + random.below(within.width), within.y + random.below(within.height)};
}

double landscape_noise(std::uint64_t seed, TilePos tile, double size) {
    // The finer noise is turned, which hides the lattice of both.
    const double x = tile.x / size;
    const double y = tile.y / size;
    return 0.68 * value_noise(seed, x, y) +
           0.32 * value_noise(seed + 1, 1.9 * x + 1.4 * y, 1.9 * y - 1.4 * x);
}

std::vector<TilePos> blob(TilePos middle, double radius, std::uint64_t seed, TileRect limit) {
    constexpr double bend = 0.4;
    std::vector<TilePos> tiles;
    const auto reach = static_cast<int>(radius * (1 + bend));
    for (const TilePos tile : intersect(square(middle, reach), limit)) {
        const double edge = radius * (1 + bend * landscape_noise(seed, tile, 2 + radius * 0.8));
        if (distance(tile, middle) <= edge) tiles.push_back(tile);
    }
    return tiles;
}

Grid<float, TileSpace> distances_from(const Draft& draft, bool (*is_source)(const Plot&)) {
    constexpr float far = 1e6F;
    const TileRect bounds = draft.bounds();
    Grid<float, TileSpace> result(bounds.grown(1), far);
    // One sweep down and one up, each looking at the neighbours that it has passed.
    const auto look_back = [&](TilePos at, int way) {
        const float beside = std::min(result[{at.x - way, at.y}], result[{at.x, at.y - way}]);
        const float across =
            std::min(result[{at.x - 1, at.y - way}], result[{at.x + 1, at.y - way}]);
        result[at] = std::min({result[at], beside + 1, across + 1.4F});
    };
    for (const TilePos tile : bounds) {
        if (is_source(draft[tile])) result[tile] = 0;
        look_back(tile, 1);
    }
    for (const TilePos tile : bounds)
        look_back(TilePos{bounds.width - 1, bounds.height - 1} - tile, -1);
    return result;
}

void flood(TileRect bounds, TilePos from, const std::function<bool(TilePos)>& enter) {
    std::vector<TilePos> pending;
    if (enter(from)) pending.push_back(from);
    while (!pending.empty()) {
        const TilePos tile = pending.back();
        pending.pop_back();
        for (const TilePos step : std::span(around).first(4)) {
            if (bounds.contains(tile + step) && enter(tile + step)) pending.push_back(tile + step);
        }
    }
}

bool all_clear(const Draft& draft, TileRect area) {
    for (const TilePos tile : area) {
        if (!draft.plots.value_or(tile).clear()) return false;
    }
    return true;
}

void pave(Draft& draft, TileRect area, Surface surface) {
    for (const TilePos tile : intersect(area, draft.bounds())) draft[tile].surface = surface;
}

void build_ring(Draft& draft, TileRect area, Wall wall) {
    for (const TilePos tile : area) {
        if (!area.grown(-1).contains(tile)) draft[tile].wall = wall;
    }
}

void wall_in(Draft& draft, Wall wall, Surface surface) {
    std::vector<TilePos> rim;
    for (const TilePos tile : draft.bounds()) {
        if (draft[tile].surface != Surface::none) continue;
        for (const TilePos step : around) {
            const Plot neighbour = draft.plots.value_or(tile + step);
            if (neighbour.surface == Surface::none) continue;
            draft[tile].height = neighbour.height;
            rim.push_back(tile);
            break;
        }
    }
    for (const TilePos tile : rim) {
        draft[tile].surface = surface;
        draft[tile].wall = wall;
    }
}

Size site_size(const BuildingArt& art, const Materials& materials) {
    const CellRect plan = ground_plan(art);
    const int n = materials.projection.cells_per_tile;
    return {ceil_div(plan.width, n), ceil_div(plan.height, n)};
}

TileRect site_around(TilePos middle, const BuildingArt& art, const Materials& materials) {
    const Size size = site_size(art, materials);
    return {middle.x - size.width / 2, middle.y - size.height / 2, size.width, size.height};
}

TilePos erect(Draft& draft, const Materials& materials, const Art& art, TilePos corner) {
    const CellRect plan = ground_plan(*art);
    const CellPos cell = cells_of(materials.projection, corner).corner() - plan.corner();
    draft.buildings.emplace_back(art, cell);
    const Size size = site_size(*art, materials);
    for (const TilePos tile : TileRect::of(size)) draft[corner + tile].built_on = true;
    return {tile_of(materials.projection, {cell.x + door_column(*art, plan), cell.y}).x,
            corner.y + size.height};
}

void close_diagonal_gaps(Draft& draft) {
    // A block of four tiles is named by its top left one.
    const TileRect blocks{0, 0, draft.bounds().width - 1, draft.bounds().height - 1};
    std::vector<TilePos> pending;
    const auto mend = [&](TilePos block) {
        const auto walled = [&](int x, int y) {
            return draft[block + TilePos{x, y}].wall != Wall::none;
        };
        const bool first = walled(0, 0);
        if (walled(1, 0) == first || walled(0, 1) == first || walled(1, 1) != first) return;
        const TilePos gap = block + TilePos{first ? 1 : 0, 0};
        draft[gap].wall = draft[block + TilePos{first ? 0 : 1, 0}].wall;
        for (const TilePos touched : intersect({gap.x - 1, gap.y - 1, 2, 2}, blocks)) {
            pending.push_back(touched);
        }
    };
    for (const TilePos block : blocks) {
        mend(block);
        while (!pending.empty()) {
            const TilePos next = pending.back();
            pending.pop_back();
            mend(next);
        }
    }
}

void grade_slopes(Draft& draft) {
    const auto is_ground = [](const Plot& plot) {
        return plot.wall == Wall::none && plot.surface >= Surface::water;
    };
    std::vector<TilePos> pending;
    for (const TilePos first : draft.bounds()) {
        if (is_ground(draft[first])) pending.push_back(first);
        while (!pending.empty()) {
            const TilePos tile = pending.back();
            pending.pop_back();
            const auto highest = static_cast<std::int8_t>(draft[tile].height + 1);
            for (const TilePos near : intersect(square(tile, 1), draft.bounds())) {
                if (draft[near].height <= highest || !is_ground(draft[near])) continue;
                draft[near].height = highest;
                pending.push_back(near);
            }
        }
    }
}

}  // namespace libmap::generate
