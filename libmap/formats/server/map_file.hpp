#pragma once

#include "libmap/formats/format.hpp"

namespace libmap {

/// A server's cell grid, together with the `.rgn` beside it. See docs/formats/map.md.
extern const Format map_format;

/// A server's regions on their own: a scene with no cells. See docs/formats/rgn.md.
extern const Format rgn_format;

}  // namespace libmap
