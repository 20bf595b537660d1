#include "libmap/nav/search/graph_search.hpp"

#include "libmap/core/parallel.hpp"
#include "libmap/nav/search/graph_distances.hpp"

namespace libmap::nav {
namespace {

/// Where the route that goes diagonally first begins to go straight.
CellPos end_of_diagonal(CellPos from, CellPos to) {
    const CellPos offset = to - from;
    const int steps = std::min(std::abs(offset.x), std::abs(offset.y));
    return from + CellPos{sign(offset.x) * steps, sign(offset.y) * steps};
}

}  // namespace

std::optional<GraphRouter> GraphRouter::prepare(const BitPlane& open,
                                                const std::function<int(CellPos)>& area_of,
                                                std::size_t searches, int threads) {
    // Jump point search visits some tenths of the nodes, and a landmark all of them but faster. So
    // what pays depends on the number of searches, and hardly on the map.
    constexpr std::size_t least_searches = 32;
    constexpr std::size_t searches_per_landmark = 24;
    constexpr std::size_t searches_per_table_row = 4;
    constexpr std::size_t most_table_rows = 1024;  // 8 MB
    constexpr std::size_t most_nodes = 8'000'000;  // About 1 GB.

    if (searches < least_searches) return std::nullopt;
    const std::size_t nodes = SubgoalGraph::count_nodes(open);
    if (nodes > most_nodes) return std::nullopt;
    GraphRouter router(open);
    if (nodes <= std::min(most_table_rows, searches / searches_per_table_row)) {
        router.fill_table(threads);
    } else {
        const auto count =
            std::clamp<std::size_t>(searches / searches_per_landmark, 4, Landmarks::most);
        router.landmarks_.emplace(router.graph_, area_of, static_cast<int>(count), threads);
    }
    return router;
}

void GraphRouter::fill_table(int threads) {
    const std::size_t nodes = graph_.size();
    table_.resize(nodes * nodes);
    std::vector<BucketQueue<Node>> queues(threads);
    parallel_for(nodes, threads, [&](std::size_t row, int worker) {
        const auto source = static_cast<Node>(row);
        graph_distances(graph_, {&source, 1}, {&table_[row * nodes], nodes}, queues[worker]);
    });
}

Cost GraphRouter::search(CellPos from, CellPos to, GraphScratch& scratch,
                         std::vector<CellPos>* turns) const {
    if (turns != nullptr) turns->assign(1, to);
    Cost cost = octile_cost(from, to);
    if (!graph_.free_between(from, to)) {
        graph_.connect(from, scratch.from_start);
        graph_.connect(to, scratch.to_goal);
        cost = landmarks_ ? search_graph(to, scratch, turns) : look_up(scratch, turns);
        // The goal was joined diagonally first from its own side.
        if (turns != nullptr) turns->insert(turns->begin() + 1, end_of_diagonal(to, (*turns)[1]));
    }
    if (turns != nullptr) {
        turns->push_back(from);
        std::reverse(turns->begin(), turns->end());
    }
    return cost;
}

Cost GraphRouter::look_up(const GraphScratch& scratch, std::vector<CellPos>* turns) const {
    Cost best = no_way;
    Node first = 0;
    Node last = 0;
    for (const auto entry : scratch.from_start) {
        for (const auto exit : scratch.to_goal) {
            const Cost cost =
                entry.cost() + table_[entry.to * graph_.size() + exit.to] + exit.cost();
            if (cost < best) std::tie(best, first, last) = std::tuple(cost, entry.to, exit.to);
        }
    }
    if (turns == nullptr) return best;
    const Cost* from_first = &table_[first * graph_.size()];
    for (turns->push_back(graph_.cell_of(last)); last != first;
         turns->push_back(graph_.cell_of(last))) {
        const auto edges = graph_.edges_of(last);
        last = std::find_if(edges.begin(), edges.end(), [&](auto edge) {
                   return from_first[edge.to] + edge.cost() == from_first[last];
               })->to;
    }
    return best;
}

Cost GraphRouter::search_graph(CellPos to, GraphScratch& scratch,
                               std::vector<CellPos>* turns) const {
    constexpr int bucket_bits = cost_bits - 3;
    auto& [from_start, to_goal, visits, search, queue] = scratch;
    if (++search == 0) visits.clear(), ++search;
    if (visits.size() < graph_.size()) visits.resize(graph_.size());

    const Landmarks::Distances goal = landmarks_->distances_of(to_goal);
    const auto estimate = [&](Node node) {
        return std::max(landmarks_->lower_bound(node, goal), octile_cost(graph_.cell_of(node), to));
    };
    Cost best = no_way;
    Node last = 0;
    const auto offer = [&](Node node, Node parent, Cost cost) {
        GraphScratch::Visit& visit = scratch.visits[node];
        if (visit.search == scratch.search && visit.cost <= cost) return;
        visit = {cost, scratch.search, parent};
        const Cost total = cost + estimate(node);
        if (total < best) scratch.queue.push(total, {node, static_cast<std::uint32_t>(cost)});
    };

    Cost lowest = no_way;
    for (const auto edge : from_start) lowest = std::min(lowest, edge.cost() + estimate(edge.to));
    queue.start(lowest, 2 * (graph_.edge_bound() + landmarks_->slack()), bucket_bits);
    for (const auto edge : from_start) offer(edge.to, edge.to, edge.cost());

    // Candidates come only roughly in order, so a node may be expanded again, and the first way to
    // the goal may not be the best: the search goes on until the buckets have passed it.
    Node low = std::numeric_limits<Node>::max();
    Node high = 0;
    for (const auto edge : to_goal) low = std::min(low, edge.to), high = std::max(high, edge.to);
    while (!queue.empty()) {
        const auto [node, cost_check] = queue.pop();
        if (queue.floor() >= best) break;
        const Cost cost = visits[node].cost;
        if (static_cast<std::uint32_t>(cost) != cost_check) continue;
        if (node >= low && node <= high) {
            for (const auto edge : to_goal) {
                if (edge.to == node && cost + edge.cost() < best)
                    best = cost + edge.cost(), last = node;
            }
        }
        for (const auto edge : graph_.edges_of(node)) offer(edge.to, node, cost + edge.cost());
    }
    if (turns == nullptr) return best;
    for (turns->push_back(graph_.cell_of(last)); visits[last].parent != last;
         turns->push_back(graph_.cell_of(last))) {
        last = visits[last].parent;
    }
    return best;
}

}  // namespace libmap::nav
