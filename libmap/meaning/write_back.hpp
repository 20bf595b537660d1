#pragma once

#include "libmap/meaning/subject.hpp"

// From cells and regions back to content, in the words of the scene's conventions. Each function
// checks its work by reading it, and throws an `Error` with the reason if those words fall short.

namespace libmap {

/// Changes tiles, objects and the map's properties until they describe the scene's cells.
void write_cells(Scene& scene);

/// Gives each region of origin `own` an object. Not for the built-in conventions, under which a
/// format does that.
void write_regions(Scene& scene);

/// The object as it must be for its region `before` to become `after`.
Object rewritten(const Subject& subject, const Region& before, const Region& after);

/// The region as it would be read back from a map, where a property such as `dest_x` has a meaning.
/// Both are of origin `own`.
Region as_read_back(const Scene& scene, const Region& before, const Region& after);

}  // namespace libmap
