#pragma once

#include "libmap/formats/io.hpp"

// Which conventions a map is read and written by.

namespace libmap {

/// Those that the options ask for, given those that a scene carries.
SharedConventions conventions_for(const LoadOptions& options,
                                  const SharedConventions& carried = {});

/// Gives the scene the conventions that the options ask for. If it carries others, its content is
/// read again, as if it had been saved by the old and loaded by the new. The cache must not be
/// null.
void adopt_conventions(Scene& scene, const LoadOptions& options);

}  // namespace libmap
