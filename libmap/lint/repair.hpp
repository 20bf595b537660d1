#pragma once

#include "libmap/scene/scene.hpp"

namespace libmap {

/// Whether the region is a rectangle with a negative width or height.
bool is_inverted(const Region& region);

/// Swaps the sides of each inverted rectangle, so that it covers what it was drawn over. Those that
/// ask to be ignored are left, since that may be how they were switched off. Returns how many.
int put_rectangles_right(Scene& scene);

}  // namespace libmap
