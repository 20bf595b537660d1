#pragma once

#include "libmap/world/world.hpp"

namespace libmap {

/// Whether the conventions make sense of the world's doors: `doors-not-understood`, or else
/// `no-portals`. It costs next to nothing where most objects are portals, or none are there.
Findings check_understanding(const World& world);

}  // namespace libmap
