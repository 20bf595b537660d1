#pragma once

#include "libmap/formats/ldtk/project.hpp"

namespace libmap::ldtk {

/// The text of a scene's level, changed only where the scene differs from it. Throws an `Error`
/// with the reason if the scene has a change that cannot go back to LDtk.
DecodedText level_text(const Project& project, const Scene& scene, const LoadOptions& options);

}  // namespace libmap::ldtk
