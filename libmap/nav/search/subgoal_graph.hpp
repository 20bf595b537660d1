#pragma once

#include <array>
#include <vector>

#include "libmap/nav/search/bit_plane.hpp"
#include "libmap/nav/search/graph.hpp"

namespace libmap::nav {

/// Where the route that goes diagonally first begins to go straight.
inline CellPos end_of_diagonal(CellPos from, CellPos to) {
    const CellPos offset = to - from;
    const int steps = std::min(std::abs(offset.x), std::abs(offset.y));
    return from + CellPos{sign(offset.x) * steps, sign(offset.y) * steps};
}

/// A subgoal graph (Uras, Koenig and Hernández) of a plain grid with eight moves. Its nodes are the
/// cells at the corners of obstacles, the only places where a shortest route has to turn. Two are
/// joined if every route between them that open ground would allow is free, and passes no other.
///
/// Unlike in the paper, a node counts only for routes that graze its corner, as a taut string
/// would. So a corner to the north-east or south-west of its node counts for routes that slant
/// like `\`, the other two for those that slant like `/`, and all for straight ones. That leaves a
/// fifth to a half of the edges on game maps. The graph holds the shortest routes between cells
/// once `connect` has joined them to it, but not always those between its own nodes.
///
/// Nodes are numbered down one narrow strip after another, so that neighbours are close in memory.
/// Cells are those of `BitPlane::framed`.
class SubgoalGraph {
public:
    /// How many nodes the graph of these open cells would have.
    static std::size_t count_nodes(const BitPlane& open);

    explicit SubgoalGraph(const BitPlane& open);

    std::size_t size() const { return cells_.size(); }
    CellPos cell_of(Node node) const { return cells_[node]; }
    /// The headings of the open cells around a node.
    Headings open_around(Node node) const;

    /// Appends the edges from a node to those that follow it in reading order. Each other edge is
    /// the reverse of such a one.
    void add_onward_edges(Node node, std::vector<Edge>& edges) const;

    /// Replaces `edges` by those that lead from an open cell into the graph.
    void connect(CellPos cell, std::vector<Edge>& edges) const;

    /// Whether the route that goes diagonally first, and then straight, is free and meets no node.
    /// If not, a shortest route leads through the graph.
    bool free_between(CellPos from, CellPos to) const;

private:
    static constexpr int strip_width = 16;

    /// The blocked cells, and the nodes that count for one slant.
    struct Stops {
        BitPlane rows;
        BitPlane columns;

        /// How far it is to the next, along a row or column.
        int reach(CellPos cell, CellPos way) const;
    };

    /// What a walk in one diagonal direction meets, as `BitPlane::diagonals`.
    struct Sights {
        BitPlane ends;     ///< Cells that it cannot enter, and nodes.
        BitPlane rows;     ///< Cells whose next stop along the row is a node.
        BitPlane columns;  ///< The same along the column.
    };

    bool open(CellPos cell) const { return open_.at(cell.x, cell.y); }
    Sights find_sights(CellPos way) const;
    Node node_at(CellPos cell) const;
    unsigned nodes_in(int strip, int y) const;
    void number_nodes();
    template <int X, int Y>
    void look_straight(CellPos cell, std::vector<Edge>& edges) const;
    /// Adds the edges that begin with diagonal steps of (X,Y).
    template <int X, int Y>
    void sweep(CellPos cell, std::vector<Edge>& edges) const;
    /// Adds those of them that end along a row, or a column. The diagonal is the bits of `seen`
    /// from `start` on, and ends after `length` steps.
    template <int X, int Y, bool Rows>
    void branch_off(CellPos cell, BitLine seen, int start, int length,
                    std::vector<Edge>& edges) const;

    BitPlane open_;
    BitPlane nodes_;
    std::array<Stops, 2> stops_;      ///< For each slant.
    std::array<Sights, 4> sights_;    ///< For each diagonal direction.
    std::vector<Node> nodes_before_;  ///< For each row of each strip.
    std::vector<CellPos> cells_;
};

}  // namespace libmap::nav
