#pragma once

#include "libmap/scene/auto_layer.hpp"

namespace libmap {

/// The tiles that a layer's rules lay, in the editor's order: the last rule's first, and each
/// rule's by rows. Linear in the cells; the result does not depend on `threads`.
///
/// Each test of a pattern is one plane of bits, so a pattern is tried on 64 cells at once, with a
/// shift and an AND for each of its tests. Chance and noise are asked only where it fits. No cell's
/// tiles depend on another's, so bands of rows run on all cores.
std::vector<PlacedTile> run_rules(const AutoLayer& layer, int threads = 1);

}  // namespace libmap
