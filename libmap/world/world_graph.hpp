#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libmap/world/world.hpp"

namespace libmap {

/// A world as a directed graph. It has the areas that matter to a traveller: each map's largest,
/// and those with a start, a passage, a landing or a drop.
struct WorldGraph {
    struct Node {
        int map = 0;
        int area = 0;  ///< Of `World::areas`; `no_area` on a map where every cell is blocked.
        std::size_t cells = 0;
        CellPos cell;  ///< The area's first.
        bool start = false;
        bool reached = false;  ///< From a start.
        /// A start can be reached from here, or a map that is not in the world and may lead to one.
        bool returns = false;
    };
    struct Arc {
        int from = 0;
        std::optional<int> to;       ///< None if it leaves the world, for an unknown or unread map.
        std::optional<int> passage;  ///< In `World::passages`; none for a drop.
    };

    std::vector<Node> nodes;  ///< By map, then area. Every map has at least one.
    std::vector<Arc> arcs;    ///< By `from`, then passage.
    bool has_start = false;   ///< Otherwise no node is `reached` or `returns`.
};

/// Labels the maps' areas, in parallel, and joins them. So that one fault raises one finding, a
/// blocked landing counts as the nearest open cell, and one that is outside or missing as the map's
/// entrances. Throws an `Error` if a start is not an open cell.
WorldGraph build_graph(const World& world, std::span<const WorldCell> starts = {});

/// The maps of which no area is reached, in rising order.
std::vector<int> unreached_maps(const WorldGraph& graph);

/// The arcs that lead from where a start can still be reached to where it cannot.
std::vector<WorldGraph::Arc> points_of_no_return(const WorldGraph& graph);

}  // namespace libmap
