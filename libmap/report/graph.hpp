#pragma once

#include <string>

#include "libmap/world/world_graph.hpp"

namespace libmap {

/// The graph in Graphviz's language. The areas of a map are boxed together, and passages between
/// the same two areas share an arrow.
std::string graph_as_dot(const World& world, const WorldGraph& graph);

/// The graph as one JSON object, with an entry for each arc. See docs/worlds.md.
std::string graph_as_json(const World& world, const WorldGraph& graph);

}  // namespace libmap
