#pragma once

#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/write/writing.hpp"

namespace libmap::tiled {

/// Puts attributes, which JSON has in alphabetical order, in the order that Tiled's XML has.
void prepare_for_xml(Node& node);

/// Changes what XML can say and JSON cannot: pictures within the file, and tiles as elements.
void prepare_for_json(Node& node, const Reading& source, Writing& writing);

}  // namespace libmap::tiled
