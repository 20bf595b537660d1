#pragma once

#include "libmap/formats/format.hpp"

namespace libmap {

/// `.scene`: a whole `Scene` without loss, and the format of pipes. See docs/formats/scene.md.
extern const Format scene_format;

}  // namespace libmap
