#pragma once

#include <span>
#include <vector>

#include "libmap/nav/search/bit_plane.hpp"
#include "libmap/nav/search/cost.hpp"

namespace libmap::nav {

/// A simple subgoal graph (Uras, Koenig and Hernández) of a plain grid with eight moves. Its nodes
/// are the cells at the corners of obstacles, the only places where a shortest route has to turn.
/// Two are joined if every route between them that open ground would allow is free, and passes no
/// other. Cells are those of `BitPlane::framed`.
class SubgoalGraph {
public:
    /// Numbered down one narrow strip after another, so that neighbours are close in memory.
    using Node = std::uint32_t;

    struct Edge {
        Node to;
        std::uint16_t straight;  ///< Steps.
        std::uint16_t diagonal;

        Cost cost() const { return straight * straight_cost + diagonal * diagonal_cost; }
    };

    /// How many nodes the graph of these open cells would have.
    static std::size_t count_nodes(const BitPlane& open);

    explicit SubgoalGraph(const BitPlane& open);

    std::size_t size() const { return cells_.size(); }
    CellPos cell_of(Node node) const { return cells_[node]; }
    std::span<const Edge> edges_of(Node node) const {
        return {edges_.data() + first_edges_[node], edges_.data() + first_edges_[node + 1]};
    }
    /// More than any edge costs, also one made by `connect`.
    Cost edge_bound() const { return octile_cost(open_.length(), open_.lines()); }

    /// Replaces `edges` by those that lead from an open cell into the graph, and perhaps a few
    /// more. Each is free if taken diagonally first.
    void connect(CellPos cell, std::vector<Edge>& edges) const;

    /// Whether the route that goes diagonally first, and then straight, is free. If it is not, a
    /// shortest route leads through the graph.
    bool free_between(CellPos from, CellPos to) const;

private:
    static constexpr int strip_width = 16;

    bool open(CellPos cell) const { return open_.at(cell.x, cell.y); }
    bool can_step(CellPos from, CellPos way) const {
        return open(from + way) && open({from.x + way.x, from.y}) && open({from.x, from.y + way.y});
    }
    bool is_node(CellPos cell) const { return nodes_.at(cell.x, cell.y); }
    Node node_at(CellPos cell) const;
    /// How far it is, along a row or column, to the next node or blocked cell.
    int reach(CellPos cell, CellPos way) const;
    unsigned nodes_in(int strip, int y) const;
    void number_nodes();
    void find_sights();
    /// `skip(cell, diagonal)` may pass over cells from which no node is in sight.
    template <class Skip>
    void add_edges(CellPos cell, std::vector<Edge>& edges, const Skip& skip) const;

    BitPlane open_;
    BitPlane nodes_;
    BitPlane row_stops_;
    BitPlane column_stops_;
    /// For each of `corners`, the cells at which a diagonal sweep has something to do: it cannot
    /// get there, or there is a node in the row or column ahead.
    std::array<BitPlane, 4> sights_;
    std::vector<Node> nodes_before_;  ///< For each row of each strip.
    std::vector<CellPos> cells_;
    std::vector<std::uint32_t> first_edges_;
    std::vector<Edge> edges_;
};

}  // namespace libmap::nav
