#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/lint/bypass.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/floor_plan.hpp"
#include "libmap/lint/rules.hpp"

namespace libmap::lint {
namespace {

/// A cell on which players appear.
struct Appearance {
    CellPos cell;
    bool is_start = false;
};

/// Those in a portal are another rule's matter.
std::vector<Appearance> appearances_on(const World& world, int map, const BitGrid& in_portal) {
    const Scene& scene = world.scene(map);
    const WalkGrid& grid = world.grid(map);
    std::vector<Appearance> found;
    for (const Region& region : scene.regions) {
        if (region.kind != RegionKind::start) continue;
        if (const auto cell = first_open_cell(grid, {scene, region}))
            found.push_back({*cell, true});
    }
    for (const CellPos cell : world.landings(map)) found.push_back({cell});
    std::erase_if(found, [&](Appearance a) { return !grid.open(a.cell) || in_portal[a.cell]; });
    return found;
}

/// Most portals stand in the open or in a doorway, which can be seen without labelling the map.
bool all_can_be_bypassed(const World& world, int map, const BitGrid& in_portal,
                         std::span<const Appearance> appearances) {
    const WalkGrid& grid = world.grid(map);
    const RegionIndex& portals = world.portals(map);
    BitGrid landings(grid.bounds());
    for (const Appearance appearance : appearances) landings.set(appearance.cell, true);
    const auto passages = world.passages_from(map);
    return std::all_of(passages.begin(), passages.end(), [&](const Passage& passage) {
        if (!passage.region || portals.cells(*passage.region).empty()) return true;
        if (world.portal_of(passage).conditional) return true;
        return can_be_bypassed(grid, portals.cells(*passage.region), in_portal, landings);
    });
}

Finding corridor_finding(const Scene& scene, const Region& portal, CellPos cell, Appearance from,
                         const FloorPlan::Gate& beyond) {
    Finding finding =
        make_finding(rules::portal_cuts_corridor, portal,
                     fmt::format("{} lies across the only way from the {} at {} to {}",
                                 describe(portal), from.is_start ? "player start" : "landing",
                                 to_string(from.cell), describe(scene.regions[beyond.portal])),
                     cell);
    finding.marks = {from.cell, beyond.cell};
    finding.help = "move or shrink it, or open a way round it";
    if (scene.unlisted_ways) finding.severity = Severity::note;
    return finding;
}

}  // namespace

Findings check_corridors(const World& world, int map) {
    if (world.passages_from(map).size() < 2 || world.scene(map).cells.empty() ||
        world.options().movement.agent_size != 1) {
        return {};
    }
    const BitGrid in_portal = portal_cells(world, map);
    const auto appearances = appearances_on(world, map, in_portal);
    if (appearances.empty() || all_can_be_bypassed(world, map, in_portal, appearances)) return {};

    FloorPlan plan(world, map, in_portal);
    std::map<int, Appearance> entered;
    for (const Appearance appearance : appearances) {
        entered.try_emplace(plan.room_at(appearance.cell), appearance);
    }
    for (const auto& [room, appearance] : entered) plan.follow_drops(room);
    const Scene& scene = world.scene(map);
    std::vector<bool> told(scene.regions.size());
    Findings findings;
    for (const FloorPlan::Gate& gate : plan.gates()) {
        for (const auto& [room, cell] : gate.rooms) {
            const auto from = entered.find(room);
            const auto* beyond = from == entered.end() ? nullptr : plan.gate_beyond(gate, room);
            if (beyond == nullptr) continue;
            if (const int portal = *sure_portal_at(scene, world.portals(map), cell);
                !told[portal]) {
                told[portal] = true;
                findings.push_back(
                    corridor_finding(scene, scene.regions[portal], cell, from->second, *beyond));
                // The message names only one of the ways that it may cut.
                findings.back().members = {describe(scene.regions[portal]) + " at " +
                                           to_string(cell)};
            }
            break;
        }
    }
    return findings;
}

}  // namespace libmap::lint
