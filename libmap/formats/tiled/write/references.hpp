#pragma once

#include "libmap/core/path.hpp"
#include "libmap/formats/tiled/syntax/node.hpp"

namespace libmap::tiled {

/// Makes the references in a file that moves from one folder to another lead where they did.
void rebase_references(Node& node, const Path& from, const Path& to);

}  // namespace libmap::tiled
