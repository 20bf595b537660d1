#pragma once

#include "libmap/formats/format.hpp"

namespace libmap::ldtk {

/// See `Format::retile`. The new tiles go into the scene's layers, and into the text of its level,
/// which alone can say which rule laid each.
void retile_level(Scene& scene, const LoadOptions& options, const AutoLayerPass& pass);

}  // namespace libmap::ldtk
