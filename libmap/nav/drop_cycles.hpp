#pragma once

#include <vector>

#include "libmap/nav/areas.hpp"

namespace libmap::nav {

/// For each area, the lowest one that drops lead both to and back from: itself, if it lies on no
/// cycle. Two ramps that face each other make one.
std::vector<int> cycle_leaders(const Areas& areas);

}  // namespace libmap::nav
