#include "libmap/world/world_route.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <queue>
#include <tuple>

#include "libmap/world/journey_bound.hpp"

namespace libmap {
namespace {

/// The last step of the best way to a cell; none if it was started or landed on.
struct LastStep {
    std::int8_t x = 0;
    std::int8_t y = 0;

    bool none() const { return x == 0 && y == 0; }
};

/// How a cell was landed on.
struct Jump {
    int passage = 0;
    WorldCell from;  ///< The last cell stood on…
    CellPos into;    ///< …and the portal's cell that was stepped into, which may be the same.
};

/// What the search knows of one map.
struct MapSearch {
    MapSearch(const World& world, int map)
        : scene(world.scene(map)),
          grid(world.grid(map)),
          portals(world.portals(map)),
          distance(grid.bounds(), std::numeric_limits<double>::infinity()),
          last_step(grid.bounds()),
          goal(grid.bounds()),
          in_portal(portal_cells(world, map)) {
        for (const Passage& passage : world.passages_from(map)) {
            if (passage.link) links.push_back(&passage);
            if (passage.crosses_edge()) crossings.push_back(&passage);
            has_choices |= passage.region && world.portal_of(passage).origin != Origin::own;
            has_choices |= passage.region && world.portal_of(passage).conditional;
        }
    }

    /// The portal that takes an agent on this open cell.
    std::optional<int> portal_at(CellPos cell) const {
        if (!in_portal[cell]) return std::nullopt;
        const int size = grid.movement().agent_size;
        std::optional<int> first;
        for (const CellPos covered : CellRect{cell.x, cell.y, size, size}) {
            const auto portal = sure_portal_at(scene, portals, covered);
            if (portal && (!first || *portal < *first)) first = portal;
        }
        return first;
    }

    /// Notes a way to a cell, if it is shorter by more than rounding could make it.
    bool improve(CellPos cell, double length, LastStep step) {
        constexpr double rounding = 1e-7;
        if (length + rounding >= distance[cell]) return false;
        distance[cell] = length;
        last_step[cell] = step;
        return true;
    }

    const Scene& scene;
    const WalkGrid& grid;
    const RegionIndex& portals;
    Grid<double, CellSpace> distance;
    Grid<LastStep, CellSpace> last_step;
    BitGrid goal;
    BitGrid in_portal;
    std::map<CellPos, Jump> jumps;
    std::vector<const Passage*> links;
    std::vector<const Passage*> crossings;
    bool has_choices = false;  ///< A cell may lead elsewhere than by its first portal.
};

/// A* over the cells of all maps at once, so that it costs no more on a map with many portals.
class JourneySearch {
public:
    /// All the cells are open.
    JourneySearch(const World& world, std::span<const WorldCell> from,
                  std::span<const WorldCell> to, bool by_scripts)
        : world_(world),
          by_scripts_(by_scripts),
          bound_(world, from, to, by_scripts),
          maps_(world.size()),
          taken_after_(world.passages().size(), std::numeric_limits<double>::infinity()) {
        for (const auto [map, cell] : to) on(map).goal.set(cell, true);
        for (const WorldCell start : from) step_to(start, 0, {});
    }

    std::optional<WorldRoute> run() {
        while (!waiting_.empty()) {
            const Visit visit = waiting_.top();
            waiting_.pop();
            MapSearch& map = on(visit.at.map);
            if (visit.jump >= 0 && map.improve(visit.at.cell, visit.distance, {})) {
                map.jumps[visit.at.cell] = jumps_[visit.jump];
            } else if (visit.jump >= 0 || visit.distance > map.distance[visit.at.cell]) {
                continue;
            }
            if (map.goal[visit.at.cell]) return trace(visit);
            expand(visit.at, visit.distance);
        }
        return std::nullopt;
    }

private:
    struct Visit {
        double estimate;
        double distance;
        WorldCell at;
        int jump;  ///< In `jumps_`, or -1. A map gets its memory only when a landing is visited.

        /// Less urgent. The order is total, so that no library's heap picks another route.
        friend bool operator<(const Visit& a, const Visit& b) {
            return std::tie(b.estimate, a.distance, b.at.map, b.at.cell.y, b.at.cell.x, b.jump) <
                   std::tie(a.estimate, b.distance, a.at.map, a.at.cell.y, a.at.cell.x, a.jump);
        }
    };

    MapSearch& on(int map) {
        if (!maps_[map]) maps_[map] = std::make_unique<MapSearch>(world_, map);
        return *maps_[map];
    }

    void wait_for(WorldCell at, double distance, int jump) {
        const double estimate = distance + bound_.at(at);
        if (std::isfinite(estimate)) waiting_.push({estimate, distance, at, jump});
    }

    void step_to(WorldCell at, double distance, LastStep step) {
        if (on(at.map).improve(at.cell, distance, step)) wait_for(at, distance, -1);
    }

    void take(const Passage& passage, WorldCell from, CellPos into, double distance) {
        const auto number = static_cast<int>(&passage - world_.passages().data());
        if (distance >= taken_after_[number] && !passage.offset) return;
        taken_after_[number] = distance;
        jumps_.push_back({number, from, into});
        for (const CellPos cell : world_.ends_of(passage, into)) {
            wait_for({passage.target->map, cell}, distance, static_cast<int>(jumps_.size()) - 1);
        }
    }

    /// Takes each portal that may fire on `into`: the sure one, its object's others, and those that
    /// fire only sometimes.
    void take_portals(std::optional<int> sure, WorldCell from, CellPos into, double distance) {
        if (sure) take(world_.passage_of(from.map, *sure), from, into, distance);
        const MapSearch& map = on(from.map);
        if (!map.has_choices) return;
        const auto& regions = map.scene.regions;
        const int size = map.grid.movement().agent_size;
        for (const CellPos covered : CellRect{into.x, into.y, size, size}) {
            for (const int portal : map.portals.at(covered)) {
                if (regions[portal].conditional ||
                    (sure && portal != *sure && share_object(regions[portal], regions[*sure])))
                    take(world_.passage_of(from.map, portal), from, into, distance);
            }
        }
    }

    /// The agent is on the other map once all of it has stepped across.
    void cross_edges(WorldCell at, double distance) {
        const MapSearch& map = on(at.map);
        const int size = map.grid.movement().agent_size;
        if (map.grid.bounds().grown(-size).contains(at.cell)) return;
        for (const Passage* passage : map.crossings) {
            if (passage->crossing.contains(at.cell)) take(*passage, at, at.cell, distance + size);
        }
    }

    void expand(WorldCell at, double distance) {
        const MapSearch& map = on(at.map);
        for (const Passage* link : map.links) {
            if (link->script != nullptr && !by_scripts_) continue;
            if (!link->departure || link->departures().contains(at.cell))
                take(*link, at, at.cell, distance);
        }
        cross_edges(at, distance);
        // One who has landed in a portal may take it, or walk out of it.
        const auto within = map.portal_at(at.cell);
        take_portals(within, at, at.cell, distance);
        for (const auto step : map.grid.steps_from(at.cell)) {
            const double farther = distance + (step.diagonal ? std::numbers::sqrt2 : 1);
            const auto entered = map.portal_at(step.to);
            if (entered && entered != within && !map.goal[step.to]) {
                take_portals(entered, at, step.to, farther);
            } else {
                const CellPos delta = step.to - at.cell;
                step_to({at.map, step.to}, farther,
                        {static_cast<std::int8_t>(delta.x), static_cast<std::int8_t>(delta.y)});
            }
        }
    }

    WorldRoute trace(Visit goal) {
        WorldRoute journey{goal.distance};
        RouteLeg leg{goal.at.map, {goal.distance, {goal.at.cell}}};
        while (true) {
            const MapSearch& map = on(leg.map);
            auto& cells = leg.route.cells;
            for (LastStep step; !(step = map.last_step[cells.back()]).none();) {
                cells.push_back(cells.back() - CellPos{step.x, step.y});
            }
            std::reverse(cells.begin(), cells.end());
            const double landed_after = map.distance[cells.front()];
            const auto jump = map.jumps.find(cells.front());
            leg.route.length -= landed_after;
            journey.legs.push_back(std::move(leg));
            if (jump == map.jumps.end()) break;

            const auto [passage, from, into] = jump->second;
            leg = {from.map, {landed_after, {into}}, passage};
            if (from.cell != into) leg.route.cells.push_back(from.cell);
        }
        std::reverse(journey.legs.begin(), journey.legs.end());
        return journey;
    }

    const World& world_;
    bool by_scripts_;
    JourneyBound bound_;
    std::vector<std::unique_ptr<MapSearch>> maps_;
    std::vector<double> taken_after_;  ///< The shortest way to each passage so far.
    std::vector<Jump> jumps_;
    std::priority_queue<Visit> waiting_;
};

std::vector<WorldCell> open_cells_among(const World& world, std::span<const WorldCell> cells) {
    std::vector<WorldCell> open;
    std::copy_if(cells.begin(), cells.end(), std::back_inserter(open),
                 [&](WorldCell at) { return world.grid(at.map).open(at.cell); });
    return open;
}

}  // namespace

std::optional<WorldRoute> find_world_route(const World& world, std::span<const WorldCell> from,
                                           std::span<const WorldCell> to) {
    const auto search = [&](bool by_scripts) {
        return JourneySearch(world, open_cells_among(world, from), open_cells_among(world, to),
                             by_scripts)
            .run();
    };
    const auto is_scripted = [](const Passage& passage) { return passage.script != nullptr; };
    auto route = search(false);
    return route || std::ranges::none_of(world.passages(), is_scripted) ? route : search(true);
}

}  // namespace libmap
