#include "libmap/lint/floor_plan.hpp"

#include <numeric>
#include <set>
#include <utility>

#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/nav/bits.hpp"
#include "libmap/nav/grid_internals.hpp"

namespace libmap::lint {
namespace {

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

/// The open cells of all portals, in reading order.
struct GateCells {
    std::vector<CellPos> cells;
    std::vector<int> portals;  ///< The first that holds each.

    int index_of(CellPos cell) const {
        return static_cast<int>(std::lower_bound(cells.begin(), cells.end(), cell) - cells.begin());
    }
};

GateCells gate_cells_of(const Scene& scene, const WalkGrid& grid, const RegionIndex& index,
                        const BitGrid& in_portal) {
    const CellRect bounds = grid.bounds();
    GateCells found;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        const auto open = grid.open_cells().row(y);
        for (std::size_t i = 0; i < open.size(); ++i) {
            nav::for_each_bit(open[i] & in_portal.row(y)[i], [&](int bit) {
                found.cells.push_back({bounds.x + static_cast<int>(i) * 64 + bit, y});
                found.portals.push_back(*sure_portal_at(scene, index, found.cells.back()));
            });
        }
    }
    return found;
}

/// For each cell, the number of its gate.
std::vector<int> number_gates(const Scene& scene, const WalkGrid& grid, const BitGrid& in_portal,
                              const GateCells& all) {
    std::vector<int> parents(all.cells.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](int cell) {
        while (parents[cell] != cell) cell = parents[cell] = parents[parents[cell]];
        return cell;
    };
    const auto target_of = [&](int cell) -> const std::string& {
        return scene.regions[all.portals[cell]].target.map;
    };
    for (int cell = 0; cell < static_cast<int>(parents.size()); ++cell) {
        for (const auto step : grid.steps_from(all.cells[cell])) {
            if (!in_portal[step.to]) continue;
            const int other = all.index_of(step.to);
            if (!equal_ignoring_case(target_of(cell), target_of(other))) continue;
            const int a = root_of(cell);
            const int b = root_of(other);
            parents[std::max(a, b)] = std::min(a, b);
        }
    }
    // A parent is never a later cell, so it has its number by the time that it is needed.
    int count = 0;
    for (int cell = 0; cell < static_cast<int>(parents.size()); ++cell) {
        parents[cell] = parents[cell] == cell ? count++ : parents[parents[cell]];
    }
    return parents;
}

/// Visits the cells from which a step leads to an open cell.
template <class Visit>
void for_each_way_into(const WalkGrid& grid, CellPos cell, const Visit& visit) {
    if (GridInternals::plain(grid)) {
        for (const auto step : grid.steps_from(cell)) visit(step.to);
        return;
    }
    for (const auto& ways : {nav::sides, nav::corners}) {
        for (const nav::LatticePos way : ways) {
            const CellPos from = nav::neighbour(grid.projection(), cell, way);
            if (grid.can_step(from, cell)) visit(from);
        }
    }
}

}  // namespace

FloorPlan::FloorPlan(const World& world, int map, const BitGrid& in_portal)
    : rooms_(label_rooms(world.scene(map), world.grid(map), in_portal)), doors_(rooms_.count()) {
    const WalkGrid& grid = world.grid(map);
    const GateCells all = gate_cells_of(world.scene(map), grid, world.portals(map), in_portal);
    const std::vector<int> numbers = number_gates(world.scene(map), grid, in_portal, all);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (numbers[i] == static_cast<int>(gates_.size())) {
            gates_.push_back({all.portals[i], all.cells[i]});
        }
        Gate& gate = gates_[numbers[i]];
        for_each_way_into(grid, all.cells[i], [&](CellPos from) {
            if (in_portal[from]) return;
            const int room = room_at(from);
            gate.rooms.try_emplace(room, all.cells[i]);
            doors_[room].gates.push_back(numbers[i]);
            doors_[room].portals.push_back(all.portals[i]);
        });
        for (const auto step : grid.steps_from(all.cells[i])) {
            if (!in_portal[step.to]) {
                gate.exits.push_back(room_at(step.to));
            } else if (const int other = numbers[all.index_of(step.to)]; other != numbers[i]) {
                gate.gates.push_back(other);
            }
        }
    }
    for (Gate& gate : gates_) sort_unique(gate.exits);
    for (Doors& doors : doors_) {
        sort_unique(doors.gates);
        sort_unique(doors.portals);
    }
}

void FloorPlan::follow_drops(int room) {
    Doors& doors = doors_[room];
    if (std::exchange(doors.drops_followed, true) || rooms_.drops_from(room).empty()) return;
    std::set<int> reached;
    for (std::vector waiting{room}; !waiting.empty();) {
        const auto drops = rooms_.drops_from(waiting.back());
        waiting.pop_back();
        for (const AreaDrop& drop : drops) {
            if (!reached.insert(drop.to).second) continue;
            const Doors& more = doors_[drop.to];
            for (const int gate : more.gates) {
                auto& rooms = gates_[gate].rooms;
                if (rooms.try_emplace(room, rooms.at(drop.to)).second) doors.gates.push_back(gate);
            }
            doors.portals.insert(doors.portals.end(), more.portals.begin(), more.portals.end());
            if (!more.drops_followed) waiting.push_back(drop.to);
        }
    }
    sort_unique(doors.gates);
    sort_unique(doors.portals);
}

const FloorPlan::Gate* FloorPlan::first_far_from(int room, const std::vector<int>& gates) const {
    const Doors& near = doors_[room];
    for (const int gate : gates) {
        if (!std::binary_search(near.gates.begin(), near.gates.end(), gate) &&
            !std::binary_search(near.portals.begin(), near.portals.end(), gates_[gate].portal)) {
            return &gates_[gate];
        }
    }
    return nullptr;
}

const FloorPlan::Gate* FloorPlan::gate_beyond(const Gate& gate, int room) {
    if (const Gate* beyond = first_far_from(room, gate.gates)) return beyond;
    for (const int next_room : gate.exits) {
        follow_drops(next_room);
        const std::vector<int>& gates = doors_[next_room].gates;
        const bool dead_end = gates.size() == gate.rooms.count(next_room);
        if (next_room == room || dead_end) continue;
        // Two rooms may have thousands of gates between them: compare them once.
        const auto [known, is_new] = beyond_.try_emplace({room, next_room});
        if (is_new) known->second = first_far_from(room, gates);
        if (known->second != nullptr) return known->second;
    }
    return nullptr;
}

}  // namespace libmap::lint
