#include "libmap/sim/tour.hpp"

#include <optional>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/nav/route_finder.hpp"
#include "libmap/scene/occlusion.hpp"

namespace libmap::sim {
namespace {

constexpr std::size_t longest_tour = 160;
constexpr std::size_t longest_stroll = 60;
constexpr std::size_t pause_steps = 5;

class WalkPlanner {
public:
    explicit WalkPlanner(const WalkGrid& grid) : finder_(grid) {}

    const Areas& areas() const { return finder_.areas(); }

    /// Adds the way to `stop`; false if there is none. An empty walk starts there.
    bool extend(std::vector<CellPos>& walk, CellPos stop) {
        Route route;
        if (!finder_.find(walk.empty() ? stop : walk.back(), stop, scratch_, route)) return false;
        walk.insert(walk.end(), route.cells.begin() + (walk.empty() ? 0 : 1), route.cells.end());
        return true;
    }

private:
    RouteFinder finder_;
    RouteScratch scratch_;
};

void add_pause(std::vector<CellPos>& walk) {
    const CellPos last = walk.back();
    walk.insert(walk.end(), pause_steps, last);
}

/// Of the cells within `among` that suit, the nearest to `wanted`.
template <class Suits>
std::optional<CellPos> nearest_suiting(CellRect among, CellPos wanted, const Suits& suits) {
    const auto distance = [&](CellPos cell) {
        const CellPos way = cell - wanted;
        return way.x * way.x + way.y * way.y;
    };
    std::optional<CellPos> best;
    for (const CellPos cell : among) {
        if (suits(cell) && (!best || distance(cell) < distance(*best))) best = cell;
    }
    return best;
}

/// An open cell near the middle of what a building's roof covers.
std::optional<CellPos> cell_indoors(const Scene& scene, const Building& building,
                                    const WalkGrid& grid) {
    CellRect covered;
    for (const CellPos offset : building.art->covered) {
        covered = unite(covered, {building.cell.x + offset.x, building.cell.y + offset.y, 1, 1});
    }
    const CellPos middle{covered.x + covered.width / 2, covered.y + covered.height / 2};
    return nearest_suiting(covered, middle, [&](CellPos cell) {
        return grid.open(cell) && roof_over(scene, cell) == building.id;
    });
}

/// Once round the building, then to `indoors` and out. Empty if that cannot be walked, or is far.
std::vector<CellPos> tour_of(const Scene& scene, const Building& building,
                             std::optional<CellPos> indoors, WalkPlanner& planner) {
    const int area = indoors ? planner.areas().area_at(*indoors) : planner.areas().largest();
    const auto [left, main, right] = base_of(scene.projection, building);
    const PixelPos across{scene.projection.tile.width / 2, 0};
    const PixelPos down{0, scene.projection.tile.height / 2};
    std::vector<CellPos> walk;
    for (const PixelPos point :
         {left - across, left + right - main - down, right + across, main + down}) {
        const CellPos wanted =
            cell_at(scene.projection, to_plane(scene.projection, {1.0 * point.x, 1.0 * point.y}));
        const auto stop =
            nearest_suiting(CellRect{wanted.x, wanted.y, 1, 1}.grown(4), wanted, [&](CellPos cell) {
                return planner.areas().area_at(cell) == area && roof_over(scene, cell) == 0;
            });
        if (!stop || !planner.extend(walk, *stop)) return {};
    }
    if (indoors) {
        if (!planner.extend(walk, *indoors)) return {};
        add_pause(walk);
    }
    if (!planner.extend(walk, walk.front())) return {};
    add_pause(walk);
    return walk.size() <= longest_tour ? walk : std::vector<CellPos>{};
}

/// The middle of the way between two far cells of the largest area.
std::vector<CellPos> stroll(const WalkGrid& grid, WalkPlanner& planner) {
    const int area = planner.areas().largest();
    const CellPos first = planner.areas().first_cell(area);
    CellPos last = first;
    for (const CellPos cell : grid.bounds()) {
        if (planner.areas().area_at(cell) == area) last = cell;
    }
    std::vector<CellPos> walk{first};
    planner.extend(walk, last);
    const std::size_t length = std::min(walk.size(), longest_stroll);
    walk.erase(walk.begin(), walk.begin() + (walk.size() - length) / 2);
    walk.resize(length);
    add_pause(walk);
    return walk;
}

}  // namespace

std::vector<CellPos> walk_through(const WalkGrid& grid, std::span<const CellPos> stops) {
    constexpr Limit film_steps{2'000, "steps to a film"};
    WalkPlanner planner(grid);
    std::vector<CellPos> walk;
    for (const CellPos stop : stops) {
        if (!grid.open(stop)) {
            const auto open = nearest_open(grid, stop);
            throw Error("the film's stop " + to_string(stop) + " is not an open cell" +
                        (open ? "; the nearest is " + to_string(*open) : ""));
        }
        if (!planner.extend(walk, stop)) {
            throw Error("no route leads from the film's stop " + to_string(walk.back()) + " to " +
                        to_string(stop));
        }
        add_pause(walk);
        film_steps.check(std::ssize(walk), {});
    }
    return walk;
}

std::vector<CellPos> plan_tour(const Scene& scene, const WalkGrid& grid) {
    WalkPlanner planner(grid);
    if (planner.areas().count() == 0) throw Error("every cell is blocked, so there is no walk");
    std::vector<const Building*> buildings;
    buildings.reserve(scene.buildings.size());
    for (const Building& building : scene.buildings) buildings.push_back(&building);
    const auto extent = [](const Building* building) {
        return building->art->footprint.size() + building->art->covered.size();
    };
    std::stable_sort(buildings.begin(), buildings.end(),
                     [&](const Building* a, const Building* b) { return extent(a) > extent(b); });

    for (const bool go_in : {true, false}) {
        for (const Building* building : buildings) {
            const auto indoors = go_in ? cell_indoors(scene, *building, grid) : std::nullopt;
            if (go_in && !indoors) continue;
            auto walk = tour_of(scene, *building, indoors, planner);
            if (!walk.empty()) return walk;
        }
    }
    return stroll(grid, planner);
}

}  // namespace libmap::sim
