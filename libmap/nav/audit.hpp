#pragma once

#include <utility>
#include <vector>

#include "libmap/core/finding.hpp"
#include "libmap/nav/areas.hpp"

namespace libmap {

/// What is known of the world around a map.
struct WorldContext {
    /// Whether `landings` is all there is. Only then can a portal be called unreachable.
    bool world_known = false;
    /// The cells on which portals land, the map's own among them. They need not be open.
    std::vector<CellPos> landings;
    std::vector<CellPos> starts;  ///< Where players begin, besides the map's own player starts.
    /// The portals to maps that are not at hand, as indices into `Scene::regions`. Such a map may
    /// well hold the way in, so being unreachable is only a note for them.
    std::vector<int> portals_to_other_maps;
    std::vector<CellPos> exits;        ///< The cells from which a script takes players off the map…
    bool exit_anywhere = false;        ///< …or whether one does so wherever they are.
    std::vector<CellRect> exit_boxes;  ///< Like `exits`, for scripts that work from a distance.
    /// Where other maps lie along this one: a side, and the outermost cells that face a map there.
    std::vector<std::pair<std::uint8_t, CellRect>> shared_edges;
};

/// Checks that what a map holds can be reached and left. `grid` and `areas` are those of `scene`.
Findings audit_map(const Scene& scene, const WalkGrid& grid, const Areas& areas,
                   const WorldContext& surroundings = {});

}  // namespace libmap
