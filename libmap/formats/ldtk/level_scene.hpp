#pragma once

#include "libmap/formats/ldtk/level.hpp"

// From a level to a scene.

namespace libmap::ldtk {

/// The level's layers, tilesets and properties. It has no cells, regions or sources yet.
Scene content_of(const Project& project, const LevelEntry& entry, const Level& level,
                 const LoadOptions& options, Journal& journal);

/// Gives a scene the cells and regions that its content has by its conventions.
void add_level_meaning(Scene& scene, const Place& place);

}  // namespace libmap::ldtk
