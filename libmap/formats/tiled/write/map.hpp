#pragma once

#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/write/writing.hpp"

namespace libmap::tiled {

/// Changes a <map> from `before`, which `read_map` made of it, to `after`. With `new_syntax`, tile
/// data is laid out afresh.
void update_map(Node& root, const Scene& before, const Scene& after, const Reading& source,
                bool new_syntax, Writing& writing);

/// Makes the references in a file that moves from one folder to another lead where they did.
void rebase_references(Node& node, const Path& from, const Path& to);

/// Puts attributes, which JSON has in alphabetical order, in the order that Tiled's XML has.
void prepare_for_xml(Node& node);

/// Changes what XML can say and JSON cannot: pictures within the file, and tiles as elements.
void prepare_for_json(Node& node, const Reading& source, Writing& writing);

}  // namespace libmap::tiled
