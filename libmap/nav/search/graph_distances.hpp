#pragma once

#include "libmap/nav/search/bucket_queue.hpp"
#include "libmap/nav/search/subgoal_graph.hpp"

namespace libmap::nav {

/// Sets `costs`, which has an element for each node, to the distance from the nearest of `sources`,
/// or `no_way`. `queue` is working memory.
void graph_distances(const SubgoalGraph& graph, std::span<const SubgoalGraph::Node> sources,
                     std::span<Cost> costs, BucketQueue<SubgoalGraph::Node>& queue);

}  // namespace libmap::nav
