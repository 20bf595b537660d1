#include "libmap/nav/search/core_search.hpp"

namespace libmap::nav {

Crossing CoreSearch::cross(const Hierarchy& hierarchy, const Landmarks& landmarks,
                           const Climb& from, const Climb& to, CellPos goal, Weight limit) {
    constexpr int bucket_bits = step_bits - 3;
    if (from.arrivals().empty() || to.arrivals().empty()) return {};
    if (++search_ == 0) visits_.clear(), ++search_;
    if (visits_.size() < hierarchy.core_size) visits_.resize(hierarchy.core_size);

    const Graph& graph = hierarchy.graph;
    const Landmarks::Goal bounds = landmarks.goal_of(to.arrivals());
    const auto estimate = [&](Node node) {
        return std::max(landmarks.lower_bound(node, bounds),
                        octile_weight(graph.cells[node] - goal));
    };
    const auto offer = [&](Node node, Node parent, Weight weight, Headings back) {
        Visit& visit = visits_[node];
        if (visit.search == search_ && visit.weight <= weight) return;
        visit = {weight, search_, parent};
        const Weight total = weight + estimate(node);
        if (total < limit) queue_.push(total, {node, back, static_cast<std::uint16_t>(weight)});
    };

    Weight lowest = no_weight;
    Weight highest = 0;
    for (const auto [node, weight] : from.arrivals()) {
        lowest = std::min(lowest, weight + estimate(node));
        highest = std::max(highest, weight + estimate(node));
    }
    queue_.start(lowest, highest - lowest + 2 * (graph.edge_bound + landmarks.slack()),
                 bucket_bits);
    for (const auto [node, weight] : from.arrivals()) offer(node, node, weight, 0);

    // Candidates come only roughly in order, so a node may be expanded again, and the first way to
    // the goal may not be the best: the search goes on until the buckets have passed it.
    const Node low = to.arrivals().back().node;
    const Node high = to.arrivals().front().node;
    Node last = no_node;
    while (!queue_.empty()) {
        const auto [node, back, weight_check] = queue_.pop();
        if (queue_.floor() >= limit) break;
        const Weight weight = visits_[node].weight;
        if (static_cast<std::uint16_t>(weight) != weight_check) continue;
        if (node >= low && node <= high && weight + to.weight_of(node) < limit) {
            limit = weight + to.weight_of(node);
            last = node;
        }
        const Headings needless = needless_turns(back, graph.open[node]);
        for (const Edge& edge : graph.edges_of(node)) {
            if ((edge.leaving & needless) == 0)
                offer(edge.to, node, weight + edge.weight, edge.returning);
        }
    }
    if (last == no_node) return {};
    Node first = last;
    while (visits_[first].parent != first) first = visits_[first].parent;
    return {limit, first, last};
}

void CoreSearch::trace(Node last, std::vector<Node>& nodes) const {
    const auto known = std::ssize(nodes);
    for (; visits_[last].parent != last; last = visits_[last].parent) nodes.push_back(last);
    std::reverse(nodes.begin() + known, nodes.end());
}

}  // namespace libmap::nav
