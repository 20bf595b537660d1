#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/lint/scripts.hpp"
#include "libmap/world/world.hpp"

/// The families of rules, one to a file. A map that is checked alone is a world of one.
namespace libmap::lint {

Findings check_regions(const World& world, int map);
Findings check_ids(const Scene& scene);
Findings check_scripts(const Scene& scene, const ScriptList& scripts);
Findings check_entities(const World& world, int map);
Findings check_patrols(const World& world, int map);
Findings check_targets(const Scene& scene);
Findings check_overlaps(const World& world, int map);
Findings check_corridors(const World& world, int map);

// These need the whole world.

Findings check_landings(const World& world, int map);
/// For each map.
std::vector<Findings> check_loops(const World& world);
/// By the map on which they land.
std::vector<Findings> check_script_links(const World& world);

// What the families share.

/// The cell at which to point out a region: its first in the map, if it has any there.
CellPos cell_of(const Scene& scene, const Region& region);
/// That of an entity's first point; nothing if it has none.
std::optional<CellPos> cell_of(const Scene& scene, const Entity& entity);

/// Whether one of the scene's regions is a further portal from the object of the one before it.
bool repeats_object(const Scene& scene, const Region& region);

/// "inn:3,4" or "inn:cellar door": where a portal leads, as its file says it.
std::string describe_target(const Target& target);

/// A finding about where a portal lands: its cell is the landing, and its first mark the portal.
Finding landing_finding(const Rule& rule, const World& world, const Passage& passage,
                        std::string_view what);

}  // namespace libmap::lint
