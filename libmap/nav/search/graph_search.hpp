#pragma once

#include <functional>
#include <optional>

#include "libmap/nav/search/bucket_queue.hpp"
#include "libmap/nav/search/landmarks.hpp"

namespace libmap::nav {

/// The working memory of a `GraphRouter`, and what it remembers of the last search.
struct GraphScratch {
    using Node = SubgoalGraph::Node;

    /// Left over from another search unless its `search` is the scratch's.
    struct Visit {
        Cost cost = 0;
        std::uint32_t search = 0;
        Node parent = 0;  ///< The node itself, if it is joined to the start.
    };
    struct Candidate {
        Node node;
        std::uint32_t cost_check;  ///< The low bits of its cost, which tell if that has changed.
    };

    std::vector<SubgoalGraph::Edge> from_start;
    std::vector<SubgoalGraph::Edge> to_goal;
    std::vector<Visit> visits;
    std::uint32_t search = 0;
    BucketQueue<Candidate> queue;
};

/// Answers many questions on one grid: by A* with landmarks over its subgoal graph or, if that is
/// small, from a table of all its distances. Cells are those of `BitPlane::framed`.
class GraphRouter {
public:
    /// Nothing if that many searches are done sooner without one. `area_of` names a cell's area.
    static std::optional<GraphRouter> prepare(const BitPlane& open,
                                              const std::function<int(CellPos)>& area_of,
                                              std::size_t searches, int threads);

    /// The cost of a shortest route between cells of one area. Unless `turns` is null, it gets
    /// cells between which the route goes diagonally first, and then straight.
    Cost search(CellPos from, CellPos to, GraphScratch& scratch, std::vector<CellPos>* turns) const;

private:
    using Node = SubgoalGraph::Node;

    explicit GraphRouter(const BitPlane& open) : graph_(open) {}

    void fill_table(int threads);
    // These two append the route's nodes to `turns`, the last one first.
    Cost look_up(const GraphScratch& scratch, std::vector<CellPos>* turns) const;
    Cost search_graph(CellPos to, GraphScratch& scratch, std::vector<CellPos>* turns) const;

    SubgoalGraph graph_;
    std::optional<Landmarks> landmarks_;
    std::vector<Cost> table_;  ///< If there are no landmarks.
};

}  // namespace libmap::nav
