#pragma once

#include <vector>

#include "libmap/lint/scripts.hpp"
#include "libmap/world/world.hpp"

namespace libmap {

// Findings come in the order of their files and lines, and include `Scene::flaws`. Script ids are
// checked only against a list that is given.

/// Applies the rules that need one map only.
Findings lint_map(const Scene& scene, const Movement& movement = {},
                  const ScriptList* scripts = nullptr);

/// Applies those to each map, in parallel, and the rules about where portals land.
std::vector<Findings> lint_world(const World& world, const ScriptList* scripts = nullptr);

}  // namespace libmap
