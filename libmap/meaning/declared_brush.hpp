#pragma once

#include "libmap/meaning/new_content.hpp"

namespace libmap {

/// Blocks and opens for walkers, by a game's own entries of `[[cells]]`, as many as it can of the
/// cells in which the scene differs from `described`. Tiles are changed only on the layers that an
/// entry names: on any other they are art.
void paint_declared(Scene& scene, Cells described);

}  // namespace libmap
