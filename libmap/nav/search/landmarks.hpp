#pragma once

#include <array>
#include <functional>

#include "libmap/nav/search/subgoal_graph.hpp"

namespace libmap::nav {

/// The distances from a few far-off nodes to all others. Two nodes are at least as far apart as
/// their distances from a landmark differ (Goldberg and Harrelson), and that bound knows of walls.
class Landmarks {
public:
    static constexpr int most = 16;

    /// The distances of one place, rounded down to 15 bits so that all are compared at once.
    struct alignas(32) Distances {
        std::array<std::int16_t, most> units{};
    };

    /// Each area gets `count` landmarks around its rim. `area_of` names a cell's area.
    Landmarks(const SubgoalGraph& graph, const std::function<int(CellPos)>& area_of, int count,
              int threads);

    /// For a cell that these edges join to the graph.
    Distances distances_of(std::span<const SubgoalGraph::Edge> edges) const;

    /// At most the cost from a node to a place in its area.
    Cost lower_bound(SubgoalGraph::Node node, const Distances& place) const {
        std::int16_t widest = 0;
        // Unrolled first, as at -O3, the loop would no longer be vectorised.
#pragma GCC unroll 1
        for (int i = 0; i < most; ++i) {
            const auto gap = static_cast<std::int16_t>(distances_[node].units[i] - place.units[i]);
            widest = std::max(widest, std::max(gap, static_cast<std::int16_t>(-gap)));
        }
        return (widest - rounding) * unit_;
    }

    /// How much more than an edge's cost the bounds at its two ends can differ.
    Cost slack() const { return rounding * unit_; }

private:
    static constexpr int rounding = 2;  ///< Units by which a gap may be too wide.

    std::vector<Distances> distances_;
    Cost unit_ = 1;
};

}  // namespace libmap::nav
