#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libmap/nav/route_finder.hpp"
#include "libmap/world/world.hpp"

namespace libmap {

/// The part of a journey that is walked on one map.
struct RouteLeg {
    int map = 0;
    Route route;                 ///< At least one cell.
    std::optional<int> passage;  ///< Taken at its end; in `World::passages`. None on the last leg.
};

struct WorldRoute {
    double length = 0;  ///< Of all the legs: a portal or a link costs nothing.
    std::vector<RouteLeg> legs;
};

/// A shortest journey from any of some cells to any of some others; see `World::locate`. Stepping
/// into a portal takes it, so the route goes round those that it does not want, and those that
/// lead nowhere. A script may never run, so the links that maps' scripts make are taken only if
/// there is no other way. Nothing if there is none.
std::optional<WorldRoute> find_world_route(const World& world, std::span<const WorldCell> from,
                                           std::span<const WorldCell> to);

}  // namespace libmap
