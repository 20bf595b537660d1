#pragma once

#include <span>
#include <vector>

#include "libmap/nav/search/cost.hpp"
#include "libmap/nav/search/headings.hpp"

namespace libmap::nav {

/// A length in units so coarse that an edge's fits 31 bits, which keeps graphs and tables small.
using Weight = std::int64_t;

// Their ratio is a convergent of √2: no fraction of a smaller denominator lies between the two. So
// weights compare exactly as true lengths do, up to 80,781 diagonal steps, and to one part in 10¹⁰
// beyond.
inline constexpr Weight straight_weight = 80'782;
inline constexpr Weight diagonal_weight = 114'243;
/// More than any route weighs, and still safe to add to and to shift by a byte.
inline constexpr Weight no_weight = Weight{1} << 52;
/// No edge weighs less than 2 to this power.
inline constexpr int step_bits = 16;

/// The weight of an offset over open ground.
inline Weight octile_weight(CellPos offset) {
    const int across = std::abs(offset.x);
    const int down = std::abs(offset.y);
    return std::max(across, down) * straight_weight +
           std::min(across, down) * (diagonal_weight - straight_weight);
}

/// The cost of the steps that add up to a weight.
constexpr Cost cost_of(Weight weight) {
    // The diagonal weight is its own inverse modulo the straight one, by Pell's equation.
    static_assert(diagonal_weight * diagonal_weight % straight_weight == 1);
    const Weight diagonals = weight % straight_weight * diagonal_weight % straight_weight;
    const Weight straights = (weight - diagonals * diagonal_weight) / straight_weight;
    return straights * straight_cost + diagonals * diagonal_cost;
}

using Node = std::uint32_t;
inline constexpr Node no_node = std::numeric_limits<Node>::max();

struct Edge {
    Node to;
    std::int32_t weight;
    Headings leaving;    ///< Those with which a route of that weight can begin.
    Headings returning;  ///< The same from the other end.
};

struct Reached {
    Node node;
    Weight weight;
};

/// A route that goes from the start to `first`, on to `last`, and from there to the goal.
struct Crossing {
    Weight weight = no_weight;
    Node first = no_node;
    Node last = no_node;
};

/// Some cells, and the edges that leave each.
struct Graph {
    std::vector<CellPos> cells;
    std::vector<Headings> open;  ///< Towards the open neighbours of each.
    /// For each, the ways back that make a needless turn with every one of its edges.
    std::vector<Headings> dead_ends;
    std::vector<std::uint32_t> first_edges{0};  ///< Of each node, and the end of the last one's.
    std::vector<Edge> edges;
    /// No edge weighs more.
    Weight edge_bound = 0;

    std::size_t size() const { return cells.size(); }
    std::span<const Edge> edges_of(Node node) const {
        return {edges.data() + first_edges[node], edges.data() + first_edges[node + 1]};
    }
};

}  // namespace libmap::nav
