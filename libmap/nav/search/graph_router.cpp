#include "libmap/nav/search/graph_router.hpp"

#include <cmath>

#include "libmap/nav/search/contraction.hpp"

namespace libmap::nav {
namespace {

/// The best node that two climbs have both passed.
Crossing meeting_of(const Climb& one, const Climb& other) {
    Crossing best;
    for (const auto [node, weight] : one.passed()) {
        const Weight total = weight + other.weight_of(node);
        if (total < best.weight) best = {total, node, node};
    }
    return best;
}

}  // namespace

GraphRouter::GraphRouter(const BitPlane& open, std::size_t searches)
    : subgoals_(open), hierarchy_(contract(subgoals_, searches)) {}

std::optional<GraphRouter> GraphRouter::prepare(const BitPlane& open, std::size_t searches,
                                                int threads) {
    // Jump point search visits some tenths of the nodes, and a landmark all of them but faster. So
    // what pays depends on the number of searches, and hardly on the map.
    constexpr std::size_t least_searches = 64;
    constexpr std::size_t searches_per_landmark = 24;
    constexpr double most_rows = 1400;             // 8 MB
    constexpr std::size_t most_nodes = 8'000'000;  // About 2 GB.

    if (searches < least_searches || SubgoalGraph::count_nodes(open) > most_nodes)
        return std::nullopt;
    GraphRouter router(open, searches);
    const Hierarchy& hierarchy = router.hierarchy_;
    if (hierarchy.core_size == 0) {
        // The table takes the square of its rows to fill, and saves climbing in a graph whose
        // narrows have about √nodes nodes. The factor was tuned on the Moving AI maps.
        const auto nodes = static_cast<double>(hierarchy.graph.size());
        const double rows = 1.25 * std::sqrt(static_cast<double>(searches) * std::sqrt(nodes));
        router.table_ = {hierarchy.graph, static_cast<Node>(std::min({rows, nodes, most_rows}))};
    } else {
        const auto count =
            std::clamp<std::size_t>(searches / searches_per_landmark, 4, Landmarks::most);
        router.landmarks_.emplace(hierarchy, static_cast<int>(count), threads);
    }
    return router;
}

Cost GraphRouter::search(CellPos from, CellPos to, GraphScratch& scratch,
                         std::vector<CellPos>* turns) const {
    if (subgoals_.free_between(from, to)) {
        if (turns != nullptr) turns->assign({from, to});
        return octile_cost(from, to);
    }
    auto& [entries, from_start, from_goal, core, nodes] = scratch;
    climb_from(from, entries, from_start);
    climb_from(to, entries, from_goal);
    Crossing best = meeting_of(from_start, from_goal);
    const Crossing over_top =
        landmarks_
            ? core.cross(hierarchy_, *landmarks_, from_start, from_goal, to, best.weight)
            : table_.cross(hierarchy_.graph, from_start.arrivals(), from_goal.arrivals(), to);
    if (over_top.weight < best.weight) best = over_top;
    if (turns != nullptr) {
        turns->assign(1, from);
        trace(best, scratch, *turns);
        turns->push_back(to);
    }
    return cost_of(best.weight);
}

void GraphRouter::climb_from(CellPos cell, std::vector<Edge>& entries, Climb& climb) const {
    subgoals_.connect(cell, entries);
    for (Edge& entry : entries) entry.to = hierarchy_.numbers[entry.to];
    climb.run(hierarchy_.graph, entries, landmarks_ ? hierarchy_.core_size : table_.size());
}

void GraphRouter::trace(const Crossing& crossing, GraphScratch& scratch,
                        std::vector<CellPos>& turns) const {
    const Graph& graph = hierarchy_.graph;
    std::vector<Node>& nodes = scratch.nodes;
    nodes.assign(1, crossing.first);
    scratch.from_start.descend(graph, nodes);
    std::reverse(nodes.begin(), nodes.end());
    if (crossing.first != crossing.last) {
        if (landmarks_) {
            scratch.core.trace(crossing.last, nodes);
        } else {
            table_.trace(graph, crossing.first, crossing.last, nodes);
        }
    }
    scratch.from_goal.descend(graph, nodes);
    turns.push_back(graph.cells[nodes.front()]);
    for (std::size_t i = 1; i < nodes.size(); ++i) hierarchy_.unpack(nodes[i - 1], nodes[i], turns);
}

}  // namespace libmap::nav
