#include "libmap/nav/search/hierarchy.hpp"

#include <bit>

namespace libmap::nav {

void Hierarchy::unpack(Node from, Node to, std::vector<CellPos>& cells) const {
    std::size_t edge = graph.first_edges[std::max(from, to)];
    while (graph.edges[edge].to != std::min(from, to)) ++edge;
    if (middles[edge] == no_node) return cells.push_back(graph.cells[to]);
    unpack(from, middles[edge], cells);
    unpack(middles[edge], to, cells);
}

void Climb::run(const Graph& graph, std::span<const Edge> entries, Node top) {
    constexpr Weight unmarked = no_weight << 8;
    for (const Reached last_time : reached_) marks_[last_time.node] = unmarked;
    reached_.clear();
    passed_ = 0;
    if (marks_.size() < graph.size()) {
        marks_.resize(graph.size(), unmarked);
        waiting_.resize(graph.size() / 64 + 1);
    }
    const std::span marks = std::span(marks_);
    const std::span waiting = std::span(waiting_);
    const auto follow = [=](const Edge& edge, Weight before, bool goes_on) {
        marks[edge.to] = std::min(marks[edge.to], (before + edge.weight) << 8 | edge.returning);
        waiting[edge.to / 64] |= std::uint64_t{goes_on} << edge.to % 64;
    };
    // Many entries lead up to a wall, and matter only if the other climb gets there too.
    Node words = 0;
    reached_.resize(entries.size());
    for (const Edge& entry : entries) {
        const bool goes_on = (entry.returning & graph.dead_ends[entry.to]) == 0 || entry.to < top;
        follow(entry, 0, goes_on);
        words = std::max(words, Node{goes_on} * (entry.to / 64 + 1));
        reached_[passed_] = {entry.to, entry.weight};
        passed_ += goes_on ? 0 : 1;
    }
    reached_.resize(passed_);
    // Edges lead to lower numbers, so in falling order each node's weight is final when it is met.
    for (Node word = words; word-- > 0;) {
        while (waiting[word] != 0) {
            const int bit = 63 - std::countl_zero(waiting[word]);
            waiting[word] ^= std::uint64_t{1} << bit;
            const Node node = word * 64 + bit;
            const Weight mark = marks[node];
            reached_.push_back({node, mark >> 8});
            if (node < top) continue;
            ++passed_;
            const Headings needless = needless_turns(mark & 0xFF, graph.open[node]);
            for (const Edge& edge : graph.edges_of(node)) {
                if ((edge.leaving & needless) == 0) follow(edge, mark >> 8, true);
            }
        }
    }
}

void Climb::descend(const Graph& graph, std::vector<Node>& nodes) const {
    for (std::size_t i = passed_; i-- > 0;) {
        const Reached below = reached_[i];
        const auto edges = graph.edges_of(below.node);
        const auto leads_there = [&](Edge edge) {
            return edge.to == nodes.back() && below.weight + edge.weight == weight_of(edge.to);
        };
        if (std::any_of(edges.begin(), edges.end(), leads_there)) nodes.push_back(below.node);
    }
}

}  // namespace libmap::nav
