#pragma once

#include "libmap/nav/search/hierarchy.hpp"
#include "libmap/nav/search/subgoal_graph.hpp"

namespace libmap::nav {

/// Builds a hierarchy over a subgoal graph (Uras and Koenig), as far as that many searches repay.
Hierarchy contract(const SubgoalGraph& subgoals, std::size_t searches);

}  // namespace libmap::nav
