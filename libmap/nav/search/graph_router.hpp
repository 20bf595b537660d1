#pragma once

#include <optional>

#include "libmap/nav/search/core_search.hpp"
#include "libmap/nav/search/distance_table.hpp"
#include "libmap/nav/search/subgoal_graph.hpp"

namespace libmap::nav {

/// The working memory of a `GraphRouter`.
struct GraphScratch {
    std::vector<Edge> entries;
    Climb from_start;
    Climb from_goal;
    CoreSearch core;
    std::vector<Node> nodes;
};

/// Answers many questions on one grid, with a hierarchy over its subgoal graph. A search climbs
/// that from both ends, and joins the climbs through a table of the top nodes. Where the hierarchy
/// was not worth finishing, it searches the core instead. Cells are those of `BitPlane::framed`.
class GraphRouter {
public:
    /// Nothing if that many searches are done sooner without one.
    static std::optional<GraphRouter> prepare(const BitPlane& open, std::size_t searches,
                                              int threads);

    /// The cost of a shortest route between cells of one area. Unless `turns` is null, it gets
    /// cells between which the route goes diagonally first, and then straight.
    Cost search(CellPos from, CellPos to, GraphScratch& scratch, std::vector<CellPos>* turns) const;

private:
    GraphRouter(const BitPlane& open, std::size_t searches);

    void climb_from(CellPos cell, std::vector<Edge>& entries, Climb& climb) const;
    /// Appends the cells of the route's nodes.
    void trace(const Crossing& crossing, GraphScratch& scratch, std::vector<CellPos>& turns) const;

    SubgoalGraph subgoals_;
    Hierarchy hierarchy_;
    std::optional<Landmarks> landmarks_;  ///< If the hierarchy has a core.
    DistanceTable table_;                 ///< If it has none.
};

}  // namespace libmap::nav
