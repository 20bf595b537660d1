#include "libmap/nav/search/graph_distances.hpp"

namespace libmap::nav {

void graph_distances(const SubgoalGraph& graph, std::span<const SubgoalGraph::Node> sources,
                     std::span<Cost> costs, BucketQueue<SubgoalGraph::Node>& queue) {
    std::fill(costs.begin(), costs.end(), no_way);
    // No edge is shorter than a bucket is wide, so the order within a bucket does not matter.
    queue.start(0, graph.edge_bound(), cost_bits);
    for (const auto source : sources) {
        costs[source] = 0;
        queue.push(0, source);
    }
    while (!queue.empty()) {
        const auto node = queue.pop();
        const Cost here = costs[node];
        if (here < queue.floor()) continue;
        for (const auto edge : graph.edges_of(node)) {
            const Cost cost = here + edge.cost();
            if (cost >= costs[edge.to]) continue;
            if (cost >> cost_bits != costs[edge.to] >> cost_bits) queue.push(cost, edge.to);
            costs[edge.to] = cost;
        }
    }
}

}  // namespace libmap::nav
