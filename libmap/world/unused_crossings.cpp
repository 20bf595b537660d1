#include "libmap/world/unused_crossings.hpp"

#include <algorithm>
#include <set>

namespace libmap {
namespace {

/// The areas of a map in which players can be without having crossed an edge.
std::vector<int> areas_entered_directly(const World& world, int map, const WorldContext& around) {
    const Areas& areas = world.areas(map);
    std::vector<int> entered;
    entered.reserve(around.starts.size());
    for (const CellPos cell : around.starts) entered.push_back(areas.area_at(cell));
    for (const Region& region : world.scene(map).regions) {
        if (region.kind != RegionKind::start && region.kind != RegionKind::portal) continue;
        const auto touched =
            areas.areas_in(touching_cells(world.grid(map), {world.scene(map), region}));
        entered.insert(entered.end(), touched.begin(), touched.end());
    }
    for (const int number : world.passages_to(map)) {
        const Passage& passage = world.passages()[number];
        if (passage.crosses_edge()) continue;
        for (const CellPos cell : passage.landings()) entered.push_back(areas.area_at(cell));
    }
    std::erase(entered, no_area);
    return entered;
}

}  // namespace

void forget_unused_crossings(const World& world, std::span<WorldContext> around) {
    if (std::ranges::none_of(world.passages(), &Passage::crosses_edge)) return;
    std::vector<std::vector<int>> entered;
    std::set<int> waiting;
    for (int map = 0; map < world.size(); ++map) {
        if (!entered.emplace_back(areas_entered_directly(world, map, around[map])).empty())
            waiting.insert(map);
    }
    if (waiting.empty()) return;

    std::set<const Passage*> used;
    while (!waiting.empty()) {
        const int map = waiting.extract(waiting.begin()).value();
        const std::vector<bool> reached = world.areas(map).reached_from(entered[map]);
        for (const Passage& passage : world.passages_from(map)) {
            if (!passage.crosses_edge() || !reached[world.areas(map).area_at(*passage.departure)] ||
                !used.insert(&passage).second)
                continue;
            const int other = passage.target->map;
            entered[other].push_back(world.areas(other).area_at(*passage.landing));
            waiting.insert(other);
        }
    }
    for (int map = 0; map < world.size(); ++map) {
        const Areas& areas = world.areas(map);
        const std::vector<bool> reached = areas.reached_from(entered[map]);
        std::erase_if(around[map].landings, [&](CellPos cell) {
            const int area = areas.area_at(cell);
            return area != no_area && !reached[area];
        });
    }
}

}  // namespace libmap
