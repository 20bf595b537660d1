#pragma once

#include "libmap/nav/search/bucket_queue.hpp"
#include "libmap/nav/search/hierarchy.hpp"
#include "libmap/nav/search/landmarks.hpp"

namespace libmap::nav {

/// Crosses the core of a hierarchy, guided by its landmarks. It is working memory for any one.
class CoreSearch {
public:
    /// The shortest way from one climb's arrivals to the other's, which began at `goal`, if that
    /// weighs less than `limit`.
    Crossing cross(const Hierarchy& hierarchy, const Landmarks& landmarks, const Climb& from,
                   const Climb& to, CellPos goal, Weight limit);

    /// Appends the nodes of the last crossing that follow its first.
    void trace(Node last, std::vector<Node>& nodes) const;

private:
    /// Left over from another search unless its `search` is `search_`.
    struct Visit {
        Weight weight = 0;
        std::uint32_t search = 0;
        Node parent = 0;  ///< The node itself, if the climb arrived there.
    };
    struct Candidate {
        Node node;
        Headings back;
        std::uint16_t
            weight_check;  ///< The low bits of its weight, which tell if that has changed.
    };

    std::vector<Visit> visits_;
    std::uint32_t search_ = 0;
    BucketQueue<Candidate> queue_;
};

}  // namespace libmap::nav
