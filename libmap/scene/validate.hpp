#pragma once

#include "libmap/scene/scene.hpp"

namespace libmap {

/// Throws an `Error` that names `file` unless the scene keeps the promises of its headers, on which
/// every algorithm relies: grids fit the map, sizes are positive, Wang ids name terrains that
/// exist.
void validate(const Scene& scene, const std::string& file);

}  // namespace libmap
