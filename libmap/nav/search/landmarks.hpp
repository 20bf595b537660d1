#pragma once

#include <array>

#include "libmap/nav/search/hierarchy.hpp"

namespace libmap::nav {

/// The distances from a few far-off nodes to all others of a core. Two nodes are at least as far
/// apart as their distances from a landmark differ (Goldberg and Harrelson), and that bound knows
/// of walls.
class Landmarks {
public:
    static constexpr int most = 16;

    /// The distances of one place, rounded down to 15 bits so that all are compared at once.
    struct alignas(32) Distances {
        std::array<std::int16_t, most> units{};
    };

    /// What bounds the distance to a goal. A route through the goal may be shorter than any through
    /// the core, so the goal has no one distance from a landmark, but one for each side.
    struct Goal {
        Distances nearest;   ///< The least sum of an arrival's distance and its weight.
        Distances farthest;  ///< The greatest difference of the two.
    };

    /// Each connected part of the core gets `count` landmarks around its rim.
    Landmarks(const Hierarchy& hierarchy, int count, int threads);

    /// For a cell from which a climb arrived at these nodes.
    Goal goal_of(std::span<const Reached> arrivals) const;

    /// At most the weight of a way from a node to the goal.
    Weight lower_bound(Node node, const Goal& goal) const {
        std::int16_t widest = 0;
        // Unrolled first, as at -O3, the loop would no longer be vectorised.
#pragma GCC unroll 1
        for (int i = 0; i < most; ++i) {
            const std::int16_t here = distances_[node].units[i];
            const auto before = static_cast<std::int16_t>(goal.nearest.units[i] - here);
            const auto beyond = static_cast<std::int16_t>(here - goal.farthest.units[i]);
            widest = std::max(widest, std::max(before, beyond));
        }
        return (widest - rounding) * unit_;
    }

    /// How much more than an edge's weight the bounds at its two ends can differ.
    Weight slack() const { return rounding * unit_; }

private:
    static constexpr int rounding = 2;  ///< Units by which a gap may be too wide.

    std::vector<Distances> distances_;
    Weight unit_ = 1;
};

}  // namespace libmap::nav
