#pragma once

#include <map>
#include <span>
#include <vector>

#include "libmap/world/world.hpp"

namespace libmap {

/// How far the nearest goal is at least: the journey through the world's passages, as the crow
/// flies within each area. It steers a search past almost all of a large world, and tells at once
/// of most goals that they cannot be reached.
class JourneyBound {
public:
    /// All the cells are open. `world` must outlive the bound. Scripts' links count if
    /// `by_scripts`.
    JourneyBound(const World& world, std::span<const WorldCell> starts,
                 std::span<const WorldCell> goals, bool by_scripts = true);

    /// For a cell that can be reached from a start. Infinite if no goal can be reached from it.
    double at(WorldCell cell) const;

private:
    /// A goal or a passage, and how far the goal is at least from there.
    struct Exit {
        CellRect box;
        double beyond = 0;
    };
    struct Landing {
        int passage = 0;
        CellPos cell;
    };
    /// An area in which a walk may begin; all the areas of a map, if drops join them.
    struct Zone {
        std::vector<Exit> exits;  ///< Nearest to the goal first.
        std::vector<Landing> landings;
    };
    struct MapZones {
        const WalkGrid* grid = nullptr;
        const Areas* areas = nullptr;
        std::map<int, Zone> zones;

        int zone_of(int area) const { return areas->drops().empty() ? area : 0; }
        int zone_at(CellPos cell) const { return zone_of(areas->area_at(cell)); }
    };
    class Passages;

    void add_exit(int map, int zone, Exit exit, Passages& waiting);
    void add_exits_of(const Passage& passage, double beyond, Passages& waiting);

    const World& world_;
    std::vector<MapZones> maps_;
};

}  // namespace libmap
