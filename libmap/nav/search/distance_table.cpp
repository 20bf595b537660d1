#include "libmap/nav/search/distance_table.hpp"

namespace libmap::nav {
namespace {

/// The entry for two nodes that no route joins. Two entries can be added without overflow.
constexpr std::int32_t not_joined = (1 << 30) - 1;

/// The weight from the node of a row, through another, to where that one was reached from.
Weight through(const std::int32_t* row, Reached last) {
    return row[last.node] == not_joined ? no_weight : row[last.node] + last.weight;
}

/// Lowers the first `count` of a node's distances to those by way of an edge to another node.
void shorten(std::int32_t* __restrict here, std::int32_t weight, const std::int32_t* there,
             Node count) {
    for (Node other = 0; other < count; ++other)
        here[other] = std::min(here[other], weight + there[other]);
}

}  // namespace

DistanceTable::DistanceTable(const Graph& graph, Node size)
    // Rows of an odd number of cache lines keep a column from falling into few sets of the cache.
    : stride_(((size / 16 + 1) | 1) * 16), distances_(size * stride_, not_joined) {
    std::int32_t farthest = 0;
    for (; size_ < size; ++size_) {
        // A shortest route to an earlier node begins with an edge, and that leads to an earlier
        // one.
        const Node node = size_;
        std::int32_t* const here = &distances_[node * stride_];
        for (const Edge edge : graph.edges_of(node)) {
            if (edge.weight >= not_joined - farthest) return;
            if (here[edge.to] <= edge.weight) continue;
            shorten(here, edge.weight, row(edge.to), node);
        }
        here[node] = 0;
        for (Node other = 0; other < node; ++other)
            distances_[other * stride_ + node] = here[other];
        for (const std::int32_t distance : std::span(here, node))
            farthest = std::max(farthest, distance == not_joined ? 0 : distance);
    }
}

Crossing DistanceTable::cross(const Graph& graph, std::span<const Reached> from,
                              std::span<const Reached> to, CellPos goal) const {
    Crossing best;
    // The top nodes come last. They tend to give the best route, which rules out others unseen.
    for (std::size_t i = from.size(); i-- > 0;) {
        const Reached first = from[i];
        if (first.weight + octile_weight(graph.cells[first.node] - goal) >= best.weight) continue;
        const std::int32_t* const distances = row(first.node);
        Weight onward = no_weight;
        for (const Reached last : to) onward = std::min(onward, distances[last.node] + last.weight);
        if (onward >= not_joined) {
            // Only a sum this large can have taken that entry for a distance.
            onward = no_weight;
            for (const Reached last : to) onward = std::min(onward, through(distances, last));
        }
        if (first.weight + onward < best.weight) best = {first.weight + onward, first.node};
    }
    if (best.weight == no_weight) return best;
    best.last = std::min_element(to.begin(), to.end(), [&](Reached a, Reached b) {
                    return through(row(best.first), a) < through(row(best.first), b);
                })->node;
    return best;
}

void DistanceTable::trace(const Graph& graph, Node from, Node to, std::vector<Node>& nodes) const {
    if (from == to) return;
    // Only the later of the two is sure to have the edge with which the route leaves it.
    const Node later = std::max(from, to);
    const std::int32_t* const distances = row(std::min(from, to));
    const auto edges = graph.edges_of(later);
    const Node next = std::find_if(edges.begin(), edges.end(), [&](Edge edge) {
                          return edge.weight + distances[edge.to] == distances[later];
                      })->to;
    if (later == from) {
        nodes.push_back(next);
        trace(graph, next, to, nodes);
    } else {
        trace(graph, from, next, nodes);
        nodes.push_back(to);
    }
}

}  // namespace libmap::nav
