#pragma once

#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/write/writing.hpp"

namespace libmap::tiled {

/// Changes a <map> from `before`, which `read_map` made of it, to `after`. With `new_syntax`, tile
/// data is laid out afresh.
void update_map(Node& root, const Scene& before, const Scene& after, const Reading& source,
                bool new_syntax, Writing& writing);

}  // namespace libmap::tiled
