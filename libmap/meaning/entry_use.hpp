#pragma once

#include "libmap/meaning/layers.hpp"

namespace libmap {

/// Whether the entry, which is one of the scene's conventions, makes anything of its content.
bool is_used(const CellEntry& entry, const Scene& scene);
bool is_used(const RegionEntry& entry, const Scene& scene);

/// Whether the map's file has a collision layer of the tools' own by that name. A reader takes such
/// a layer away, so this goes by the file's text.
bool had_own_collision_layer(const Scene& scene, std::string_view name);

}  // namespace libmap
