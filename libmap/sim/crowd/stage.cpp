#include "libmap/sim/crowd/stage.hpp"

#include <set>

namespace libmap::sim {
namespace {

/// Cells that a player examines for a way through a crowd before giving up.
constexpr int player_effort = 2048;

const Scene& walkable_scene(const World& world, int map) {
    require_cells(world.scene(map));
    return world.scene(map);
}

std::vector<bool> entered_areas(const World& world, int map, const Areas& areas) {
    const Scene& scene = world.scene(map);
    std::vector<int> entered{areas.largest()};
    for (const CellPos landing : world.landings(map)) entered.push_back(areas.area_at(landing));
    for (const Region& region : scene.regions) {
        if (region.kind != RegionKind::start && region.kind != RegionKind::portal) continue;
        for (const int area : areas.areas_in(cell_runs(scene, region))) entered.push_back(area);
    }
    std::erase(entered, no_area);
    return areas.reached_from(entered);
}

}  // namespace

Stage::Stage(const World& world, int map)
    : scene_(&walkable_scene(world, map)),
      floor_(world.grid(map), player_effort),
      regions_(*scene_) {
    const std::vector<bool> entered = entered_areas(world, map, floor_.areas());
    for (const CellPos cell : floor_.grid().bounds()) {
        const int area = floor_.areas().area_at(cell);
        if (area == no_area || !entered[area]) continue;
        if (runs_.empty() || runs_.back().y != cell.y || runs_.back().right != cell.x) {
            runs_.push_back({cell.y, cell.x, cell.x});
            cells_before_.push_back(room());
        }
        ++runs_.back().right;
        ++cells_before_.back();
    }
}

CellPos Stage::random_cell(Random& random) const {
    const std::uint64_t index = random.next() % room();
    const auto run = std::upper_bound(cells_before_.begin(), cells_before_.end(), index) -
                     cells_before_.begin() - 1;
    return {runs_[run].left + static_cast<int>(index - cells_before_[run]), runs_[run].y};
}

std::vector<CellPos> Stage::cells_around(CellPos centre, std::size_t count) const {
    std::set<CellPos> seen{centre};
    std::set<std::pair<int, CellPos>> frontier{{0, centre}};
    std::vector<CellPos> cells;
    while (!frontier.empty() && cells.size() < count) {
        cells.push_back(frontier.extract(frontier.begin()).value().second);
        for (const auto step : floor_.grid().steps_from(cells.back())) {
            const CellPos way = step.to - centre;
            if (seen.insert(step.to).second) {
                frontier.emplace(way.x * way.x + way.y * way.y, step.to);
            }
        }
    }
    return cells;
}

CellPos Stage::free_cell_near(CellPos wanted) const {
    if (floor_.is_free(wanted)) return wanted;
    for (const CellPos cell : cells_around(wanted, 25)) {
        if (floor_.is_free(cell)) return cell;
    }
    return wanted;
}

}  // namespace libmap::sim
