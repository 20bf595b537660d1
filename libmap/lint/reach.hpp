#pragma once

#include <vector>

#include "libmap/world/world_graph.hpp"

namespace libmap {

/// For each map, no-way-back; and map-unreachable on the start's. None if the graph has no start.
std::vector<Findings> check_reach(const World& world, const WorldGraph& graph);

/// link-broken: declared links that name no map, or no open cell.
Findings check_links(const World& world);

}  // namespace libmap
