#pragma once

#include "libmap/formats/format.hpp"

// Projects of the LDtk editor: docs/formats/ldtk.md.

namespace libmap {

/// A project, in which each level is a map. A scene has two sources: the project, and its level.
extern const Format ldtk_format;

/// A level in a file of its own. It stands for that level of its project.
extern const Format ldtk_level_format;

}  // namespace libmap
