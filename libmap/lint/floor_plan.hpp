#pragma once

#include <map>
#include <optional>
#include <vector>

#include "libmap/world/world.hpp"

namespace libmap::lint {

/// What touches what on a map, when portals count as walls. They divide it into rooms. A gate is a
/// connected piece of a portal, or of several that lead to one map, as the parts of a wide door do.
class FloorPlan {
public:
    struct Gate {
        int portal = 0;                ///< The one that has its first cell.
        CellPos cell;                  ///< Its first.
        std::map<int, CellPos> rooms;  ///< With a cell of the gate that one steps onto from there.
        std::vector<int> gates;        ///< Those that one can step into from it.
        std::vector<int> exits;  ///< The rooms that one can step into from it, in rising order.
    };

    /// `in_portal` is the map's `portal_cells`. Takes time in proportion to the map's cells,
    /// however many portals hold them.
    FloorPlan(const World& world, int map, const BitGrid& in_portal);

    int room_at(CellPos cell) const { return rooms_.area_at(cell); }
    /// In the reading order of their first cells.
    const std::vector<Gate>& gates() const { return gates_; }

    /// Adds `room` to the gates of all the rooms to which one-way steps lead from it.
    void follow_drops(int room);

    /// A gate next beyond `gate`, whose portal cannot be stepped into from `room`; null if none.
    const Gate* gate_beyond(const Gate& gate, int room);

private:
    /// What can be stepped into from a room, in rising order.
    struct Doors {
        std::vector<int> gates;
        std::vector<int> portals;
        bool drops_followed = false;
    };

    const Gate* first_far_from(int room, const std::vector<int>& gates) const;

    Areas rooms_;
    std::vector<Gate> gates_;
    std::vector<Doors> doors_;  ///< By room.
    std::map<std::pair<int, int>, const Gate*> beyond_;
};

}  // namespace libmap::lint
