#pragma once

#include "libmap/nav/search/graph.hpp"

namespace libmap::nav {

/// The distances between the first nodes of a hierarchy that has no core. They are the nodes that
/// most long routes pass, as in transit node routing (Arz, Luxen and Sanders).
class DistanceTable {
public:
    DistanceTable() = default;
    /// For `size` nodes, or for fewer if they are too far apart for 30 bits.
    DistanceTable(const Graph& graph, Node size);

    Node size() const { return size_; }

    /// The shortest way from one of some nodes to one of some others, with their weights. The
    /// others were reached from `goal`.
    Crossing cross(const Graph& graph, std::span<const Reached> from, std::span<const Reached> to,
                   CellPos goal) const;

    /// Appends the nodes of a shortest route that follow `from`. There must be one.
    void trace(const Graph& graph, Node from, Node to, std::vector<Node>& nodes) const;

private:
    const std::int32_t* row(Node node) const { return &distances_[node * stride_]; }

    Node size_ = 0;
    std::size_t stride_ = 0;
    std::vector<std::int32_t> distances_;
};

}  // namespace libmap::nav
