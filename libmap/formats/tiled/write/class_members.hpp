#pragma once

#include "libmap/formats/tiled/read/reading.hpp"

// Tiled's XML states the type of each member of a class-typed property. Its JSON has only the
// values, and leaves the types to the project's classes.

namespace libmap::tiled {

/// Gives the members in a document that was JSON the types that the project declares.
void restore_member_types(Node& root, const Reading& source);

/// Notes the members of a document that will be JSON whose types neither their values nor the
/// project will tell.
void note_lost_member_types(Node& root, const Reading& source, Journal& journal);

}  // namespace libmap::tiled
