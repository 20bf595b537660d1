#pragma once

#include <span>

#include "libmap/world/world.hpp"

namespace libmap {

/// The empty space around the rooms of two maps is joined over their shared edge like any other,
/// although nobody is ever there. This takes from each map's `landings` those to which no start,
/// portal or link leads. In a world that has none of these, any crossing may be used.
void forget_unused_crossings(const World& world, std::span<WorldContext> around);

}  // namespace libmap
