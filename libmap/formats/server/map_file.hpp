#pragma once

#include "libmap/formats/format.hpp"

namespace libmap {

/// A server's cell grid, together with the `.rgn` beside it. See docs/formats/map.md.
extern const Format map_format;

namespace server {

/// For formats that cannot keep them: notes in the journal if the scene came from a `.map` whose
/// cells have unknown flag bits or reserved bytes.
void note_foreign_bits(const Scene& scene, std::string_view format, const Output& output);

}  // namespace server

}  // namespace libmap
