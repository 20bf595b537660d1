#include "libmap/world/journey_bound.hpp"

#include <limits>
#include <numbers>
#include <set>

#include "libmap/core/parallel.hpp"
#include "libmap/nav/lattice.hpp"

namespace libmap {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Keeps the cost linear on a map with thousands of portals: the last exit stands for the rest.
constexpr std::size_t most_exits = 32;

/// The length of a route from a cell to a box if nothing were in the way, or less.
double crow_distance(const WalkGrid& grid, CellPos cell, CellRect box) {
    const int dx = std::max({box.x - cell.x, cell.x - (box.right() - 1), 0});
    const int dy = std::max({box.y - cell.y, cell.y - (box.bottom() - 1), 0});
    // On a staggered grid a diagonal step crosses two rows or columns.
    if (is_staggered(grid.projection())) return std::max(dx, dy) / std::numbers::sqrt2;
    if (grid.movement().moves == Moves::four) return dx + dy;
    return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
}

}  // namespace

/// The queue of Dijkstra's search backward from the goals.
class JourneyBound::Passages {
public:
    explicit Passages(std::size_t count) : bounds_(count, unbounded) {}

    void offer(int passage, double bound) {
        if (bound >= bounds_[passage]) return;
        waiting_.erase({bounds_[passage], passage});
        waiting_.emplace(bounds_[passage] = bound, passage);
    }
    bool empty() const { return waiting_.empty(); }
    std::pair<double, int> take() { return waiting_.extract(waiting_.begin()).value(); }

private:
    std::vector<double> bounds_;
    std::set<std::pair<double, int>> waiting_;
};

JourneyBound::JourneyBound(const World& world, std::span<const WorldCell> starts,
                           std::span<const WorldCell> goals, bool by_scripts)
    : world_(world), maps_(world.size()) {
    parallel_for(maps_.size(), world.options().threads, [&](std::size_t index, int) {
        const int map = static_cast<int>(index);
        maps_[map] = {&world.grid(map), &world.areas(map)};
    });
    for (const auto [map, cell] : starts) maps_[map].zones[maps_[map].zone_at(cell)];
    for (int number = 0; const Passage& passage : world.passages()) {
        for (const CellPos cell : world.ends_of(passage)) {
            if (passage.script != nullptr && !by_scripts) break;
            MapZones& target = maps_[passage.target->map];
            target.zones[target.zone_at(cell)].landings.push_back({number, cell});
        }
        ++number;
    }

    std::map<std::pair<int, int>, CellRect> goal_boxes;
    for (const auto [map, cell] : goals) {
        CellRect& box = goal_boxes[{map, maps_[map].zone_at(cell)}];
        box = unite(box, {cell.x, cell.y, 1, 1});
    }
    Passages waiting(world.passages().size());
    for (const auto& [zone, box] : goal_boxes) add_exit(zone.first, zone.second, {box, 0}, waiting);
    while (!waiting.empty()) {
        const auto [beyond, passage] = waiting.take();
        add_exits_of(world.passages()[passage], beyond, waiting);
    }
}

void JourneyBound::add_exit(int map, int zone, Exit exit, Passages& waiting) {
    const auto found = maps_[map].zones.find(zone);
    if (found == maps_[map].zones.end()) return;
    auto& [exits, landings] = found->second;
    if (exits.size() == most_exits) return;
    const WalkGrid& grid = *maps_[map].grid;
    if (exits.size() + 1 == most_exits) exit.box = grid.bounds();
    exits.push_back(exit);
    for (const auto [passage, cell] : landings) {
        waiting.offer(passage, exit.beyond + crow_distance(grid, cell, exit.box));
    }
}

void JourneyBound::add_exits_of(const Passage& passage, double beyond, Passages& waiting) {
    const MapZones& map = maps_[passage.map];
    if (passage.link && !passage.departure) {
        for (const auto& [zone, content] : map.zones) {
            add_exit(passage.map, zone, {map.grid->bounds(), beyond}, waiting);
        }
        return;
    }
    std::vector<CellRun> runs;
    if (passage.region) {
        runs = touching_cells(*map.grid, world_.portals(passage.map).cells(*passage.region));
    } else if (passage.script != nullptr) {
        runs = runs_of(passage.departures());
    } else if (const CellRect cells = passage.crossing; passage.crosses_edge()) {
        for (int y = cells.y; y < cells.bottom(); ++y) runs.push_back({y, cells.x, cells.right()});
    } else if (const CellPos cell = *passage.departure; map.grid->open(cell)) {
        runs = {{cell.y, cell.x, cell.x + 1}};
    }
    CellRect box;
    for (const CellRun run : runs) box = unite(box, {run.left, run.y, run.right - run.left, 1});
    for (const int area : map.areas->areas_in(runs)) {
        add_exit(passage.map, map.zone_of(area), {box, beyond}, waiting);
    }
}

double JourneyBound::at(WorldCell cell) const {
    const MapZones& map = maps_[cell.map];
    double least = unbounded;
    for (const Exit& exit : map.zones.at(map.zone_at(cell.cell)).exits) {
        if (exit.beyond >= least) break;
        least = std::min(least, exit.beyond + crow_distance(*map.grid, cell.cell, exit.box));
    }
    return least;
}

}  // namespace libmap
