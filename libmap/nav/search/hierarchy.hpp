#pragma once

#include "libmap/nav/search/graph.hpp"

namespace libmap::nav {

/// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling). Nodes were taken out of a
/// graph one by one, and shortcuts put in to keep the distances between the others. A core may be
/// left. Between any two nodes, some shortest route climbs to ever lower numbers, perhaps crosses
/// the core, and descends.
struct Hierarchy {
    /// The core's nodes come first, with all their edges to each other. The rest follow, the last
    /// one taken out first, each with the edges that it had then.
    Graph graph;
    Node core_size = 0;
    std::vector<Node> middles;  ///< For each edge, the node that it cuts out, or `no_node`.
    std::vector<Node> numbers;  ///< What each node of the original graph is called here.

    /// Appends the cells of the original nodes along an edge, but for the first.
    void unpack(Node from, Node to, std::vector<CellPos>& cells) const;
};

/// The search from one end of a route up a hierarchy. It is working memory for any hierarchy.
class Climb {
public:
    /// Follows the edges on from `entries`, but for needless turns, as far as the nodes below
    /// `top`.
    void run(const Graph& graph, std::span<const Edge> entries, Node top);

    /// The shortest way that was found to a node, or `no_weight`.
    Weight weight_of(Node node) const { return marks_[node] >> 8; }
    /// The nodes from `top` on that it came to.
    std::span<const Reached> passed() const { return std::span(reached_).first(passed_); }
    /// The nodes below `top` at which it ended, in falling order.
    std::span<const Reached> arrivals() const { return std::span(reached_).subspan(passed_); }

    /// Appends the nodes on the way down from the last of `nodes` to an entry.
    void descend(const Graph& graph, std::vector<Node>& nodes) const;

private:
    /// For each node its weight, followed by a byte with the headings of the way back.
    std::vector<Weight> marks_;
    std::vector<std::uint64_t> waiting_;  ///< A bit for each node; all clear between runs.
    std::vector<Reached> reached_;
    std::size_t passed_ = 0;
};

}  // namespace libmap::nav
