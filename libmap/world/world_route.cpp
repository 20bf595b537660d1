#include "libmap/world/world_route.hpp"

#include <array>
#include <limits>
#include <map>
#include <numbers>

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
        : grid(world.grid(map)),
          portals(world.portals(map)),
          distance(grid.bounds(), std::numeric_limits<double>::infinity()),
          last_step(grid.bounds()),
          goal(grid.bounds()),
          in_portal(portal_cells(world, map)) {
        for (const Passage& passage : world.passages_from(map)) {
            if (passage.link) links.push_back(&passage);
        }
    }

    /// The portal that takes an agent on this open cell.
    std::optional<int> portal_at(CellPos cell) const {
        if (!in_portal[cell]) return std::nullopt;
        const int size = grid.movement().agent_size;
        std::optional<int> first;
        for (const CellPos covered : CellRect{cell.x, cell.y, size, size}) {
            const auto portal = portals.first_at(covered);
            if (portal && (!first || *portal < *first)) first = portal;
        }
        return first;
    }

    const WalkGrid& grid;
    const RegionIndex& portals;
    Grid<double, CellSpace> distance;
    Grid<LastStep, CellSpace> last_step;
    BitGrid goal;
    BitGrid in_portal;
    std::map<CellPos, Jump> jumps;
    std::vector<const Passage*> links;
    std::optional<std::vector<CellPos>> entrances;
};

/// Dijkstra's search over the cells of all maps at once, so that it costs no more on a map with
/// many portals. No step is shorter than 1 or as long as 2, so three buckets replace the heap.
class JourneySearch {
public:
    explicit JourneySearch(const World& world) : world_(world), maps_(world.size()) {}

    std::optional<WorldRoute> run(std::span<const WorldCell> from, std::span<const WorldCell> to) {
        for (const auto [map, cell] : to) {
            if (on(map).grid.open(cell)) on(map).goal.set(cell, true);
        }
        for (const WorldCell start : from) {
            if (on(start.map).grid.open(start.cell)) improve(start, 0, {});
        }
        const auto waiting = [](const auto& bucket) { return !bucket.empty(); };
        for (std::size_t round = 0;
             !best_ && std::any_of(buckets_.begin(), buckets_.end(), waiting); ++round) {
            // Passages cost nothing, so the bucket can grow while it is emptied.
            auto& bucket = buckets_[round % buckets_.size()];
            for (std::size_t i = 0; i < bucket.size(); ++i) expand(bucket[i]);
            bucket.clear();
        }
        if (!best_) return std::nullopt;
        return trace(*best_);
    }

private:
    struct Visit {
        WorldCell at;
        double distance;
    };

    MapSearch& on(int map) {
        if (!maps_[map]) maps_[map] = std::make_unique<MapSearch>(world_, map);
        return *maps_[map];
    }

    bool improve(WorldCell at, double distance, LastStep step) {
        MapSearch& map = on(at.map);
        if (distance >= map.distance[at.cell]) return false;
        map.distance[at.cell] = distance;
        map.last_step[at.cell] = step;
        buckets_[static_cast<std::size_t>(distance) % buckets_.size()].push_back({at, distance});
        return true;
    }

    void take(const Passage& passage, WorldCell from, CellPos into, double distance) {
        if (passage.arrival != Arrival::open) return;
        const int target = passage.target->map;
        MapSearch& map = on(target);
        const auto land = [&](CellPos cell) {
            if (map.grid.open(cell) && improve({target, cell}, distance, {})) {
                map.jumps[cell] = {static_cast<int>(&passage - world_.passages().data()), from,
                                   into};
            }
        };
        if (passage.landing) {
            land(*passage.landing);
        } else {
            if (!map.entrances) map.entrances = world_.entrances(target);
            for (const CellPos cell : *map.entrances) land(cell);
        }
    }

    void expand(Visit visit) {
        const auto [at, distance] = visit;
        MapSearch& map = on(at.map);
        if (distance > map.distance[at.cell]) return;
        if (map.goal[at.cell]) {
            if (!best_ || distance < best_->distance) best_ = visit;
            return;
        }
        for (const Passage* link : map.links) {
            if (link->departure.value_or(at.cell) == at.cell) take(*link, at, at.cell, distance);
        }
        // One who has landed in a portal may take it, or walk out of it.
        const auto within = map.portal_at(at.cell);
        if (within) take(world_.passage_of(at.map, *within), at, at.cell, distance);
        for (const auto step : map.grid.steps_from(at.cell)) {
            const double farther = distance + (step.diagonal ? std::numbers::sqrt2 : 1);
            const auto entered = map.portal_at(step.to);
            if (entered && entered != within && !map.goal[step.to]) {
                take(world_.passage_of(at.map, *entered), at, step.to, farther);
            } else {
                const CellPos delta = step.to - at.cell;
                improve({at.map, step.to}, farther,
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
    std::vector<std::unique_ptr<MapSearch>> maps_;
    std::array<std::vector<Visit>, 3> buckets_;
    std::optional<Visit> best_;
};

}  // namespace

std::optional<WorldRoute> find_world_route(const World& world, std::span<const WorldCell> from,
                                           std::span<const WorldCell> to) {
    return JourneySearch(world).run(from, to);
}

}  // namespace libmap
