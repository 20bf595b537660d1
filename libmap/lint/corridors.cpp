#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/lint/bypass.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/nav/bits.hpp"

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
        return can_be_bypassed(grid, portals.cells(*passage.region), in_portal, landings);
    });
}

/// The areas that are left when the portals count as walls.
Areas label_rooms(const Scene& scene, const WalkGrid& grid, const BitGrid& in_portal) {
    Scene walled{.projection = scene.projection, .bounds = scene.bounds, .cells = scene.cells};
    const bool fly = grid.movement().fly;
    BitGrid& blocked = fly ? walled.cells.fly_blocked() : walled.cells.walk_blocked();
    for (int y = grid.bounds().y; y < grid.bounds().bottom(); ++y) {
        const auto row = blocked.row(y);
        for (std::size_t i = 0; i < row.size(); ++i) row[i] |= in_portal.row(y)[i];
    }
    return label_areas(WalkGrid(walled, grid.movement()));
}

/// What touches what, when portals count as walls. A gate is a portal, or several that touch and
/// lead to one map, as the parts of a wide door do. It has the number of its first portal.
class FloorPlan {
public:
    struct Gate {
        std::map<int, CellPos> rooms;  ///< With a cell of the gate that one steps onto from there.
        std::set<int> gates;
    };

    FloorPlan(const World& world, int map, const BitGrid& in_portal)
        : regions_(world.scene(map).regions),
          rooms_(label_rooms(world.scene(map), world.grid(map), in_portal)),
          leaders_(regions_.size()) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
        std::map<int, Gate> portals = find_contacts(world.grid(map), world.portals(map), in_portal);
        for (const auto& [portal, contacts] : portals) {
            for (const int other : contacts.gates) unite_if_alike(portal, other);
        }
        for (auto& [portal, contacts] : portals) {
            const int gate = gate_of(portal);
            for (const auto& [room, cell] : contacts.rooms) gates_by_room_[room].insert(gate);
            gates_[gate].rooms.merge(contacts.rooms);
            for (const int other : contacts.gates) gates_[gate].gates.insert(gate_of(other));
        }
    }

    int room_at(CellPos cell) const { return rooms_.area_at(cell); }
    const std::map<int, Gate>& gates() const { return gates_; }

    /// A gate next beyond `gate` that `room` does not touch.
    std::optional<int> gate_beyond(const Gate& gate, int room) {
        const std::set<int>& near = gates_by_room_[room];
        const auto first_far = [&](const std::set<int>& gates) -> std::optional<int> {
            const auto far = std::find_if(gates.begin(), gates.end(),
                                          [&](int other) { return !near.contains(other); });
            return far == gates.end() ? std::nullopt : std::optional(*far);
        };
        if (const auto far = first_far(gate.gates)) return far;
        for (const auto& [next_room, cell] : gate.rooms) {
            const std::set<int>& gates = gates_by_room_[next_room];
            if (next_room == room || gates.size() < 2) continue;
            // Two rooms may have thousands of gates between them: compare them once.
            const auto [known, is_new] = beyond_.try_emplace({room, next_room});
            if (is_new) known->second = first_far(gates);
            if (known->second) return known->second;
        }
        return std::nullopt;
    }

private:
    /// Each cell is looked at once, as part of the first portal that holds it.
    std::map<int, Gate> find_contacts(const WalkGrid& grid, const RegionIndex& index,
                                      const BitGrid& in_portal) const {
        const CellRect bounds = grid.bounds();
        std::vector<CellPos> cells;
        std::vector<int> owners;
        for (int y = bounds.y; y < bounds.bottom(); ++y) {
            const auto open = grid.open_cells().row(y);
            for (std::size_t i = 0; i < open.size(); ++i) {
                nav::for_each_bit(open[i] & in_portal.row(y)[i], [&](int bit) {
                    cells.push_back({bounds.x + static_cast<int>(i) * 64 + bit, y});
                    owners.push_back(*index.first_at(cells.back()));
                });
            }
        }
        std::map<int, Gate> portals;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            Gate& portal = portals[owners[i]];
            for (const auto step : grid.steps_from(cells[i])) {
                if (!in_portal[step.to]) {
                    portal.rooms.try_emplace(room_at(step.to), cells[i]);
                    continue;
                }
                const auto at = std::lower_bound(cells.begin(), cells.end(), step.to);
                if (const int owner = owners[at - cells.begin()]; owner != owners[i]) {
                    portal.gates.insert(owner);
                }
            }
        }
        return portals;
    }

    int gate_of(int portal) {
        while (leaders_[portal] != portal) portal = leaders_[portal] = leaders_[leaders_[portal]];
        return portal;
    }

    void unite_if_alike(int a, int b) {
        if (!equal_ignoring_case(regions_[a].target.map, regions_[b].target.map)) return;
        a = gate_of(a);
        b = gate_of(b);
        leaders_[std::max(a, b)] = std::min(a, b);
    }

    const std::vector<Region>& regions_;
    Areas rooms_;
    std::vector<int> leaders_;
    std::map<int, Gate> gates_;
    std::map<int, std::set<int>> gates_by_room_;
    std::map<std::pair<int, int>, std::optional<int>> beyond_;
};

Finding corridor_finding(const World& world, int map, CellPos cell, Appearance from, int beyond) {
    const Scene& scene = world.scene(map);
    const RegionIndex& portals = world.portals(map);
    const Region& portal = scene.regions[*portals.first_at(cell)];
    Finding finding =
        make_finding(rules::portal_cuts_corridor, portal,
                     fmt::format("{} lies across the only way from the {} at {} to {}",
                                 describe(portal), from.is_start ? "player start" : "landing",
                                 to_string(from.cell), describe(scene.regions[beyond])),
                     cell);
    finding.marks = {from.cell, *first_open_cell(world.grid(map), portals.cells(beyond))};
    finding.help = "move or shrink it, or open a way round it";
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
    Findings findings;
    for (const auto& [number, gate] : plan.gates()) {
        for (const auto& [room, cell] : gate.rooms) {
            const auto from = entered.find(room);
            if (from == entered.end()) continue;
            if (const auto beyond = plan.gate_beyond(gate, room)) {
                findings.push_back(corridor_finding(world, map, cell, from->second, *beyond));
                break;
            }
        }
    }
    return findings;
}

}  // namespace libmap::lint
