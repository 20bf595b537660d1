#pragma once

#include "libmap/world/world_route.hpp"
#include "tools/common/job.hpp"

namespace pathcheck {

/// An entry of `routes` under --json. A cell or length that is empty is null.
cli::Json route_json(std::optional<libmap::CellPos> from, std::optional<libmap::CellPos> to,
                     std::optional<double> length);

/// Tells the route between two places of the job's map, or why there is none. An empty `from` is
/// the map's entrance.
std::optional<libmap::Route> answer_route(cli::Job& job, const libmap::RouteFinder& finder,
                                          const std::string& from, const std::string& to);

/// Whether a place is written MAP:X,Y, which makes sense only in a world.
bool names_map(std::string_view place);

/// The same as `answer_route`, through a world's portals. A place is MAP, MAP:X,Y or MAP:NAME; in a
/// world of one map, it may leave the map out. Returns the legs, or none.
std::vector<libmap::RouteLeg> answer_journey(cli::Result& run, std::span<cli::Job* const> jobs,
                                             const libmap::World& world, const std::string& from,
                                             const std::string& to);

}  // namespace pathcheck
