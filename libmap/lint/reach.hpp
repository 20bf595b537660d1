#pragma once

#include <vector>

#include "libmap/world/world_graph.hpp"

namespace libmap {

/// Findings about a whole world.
struct WorldFindings {
    std::vector<Findings> by_map;
    Findings general;  ///< Those that belong to no single map.
};

/// map-unreachable and no-way-back. Nothing if the graph has no start.
WorldFindings check_reach(const World& world, const WorldGraph& graph);

/// link-broken: declared links that name no map, or no open cell.
Findings check_links(const World& world);

}  // namespace libmap
