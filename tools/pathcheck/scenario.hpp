#pragma once

#include "libmap/formats/server/movingai.hpp"
#include "libmap/nav/route_finder.hpp"
#include "tools/common/job.hpp"

namespace pathcheck {

/// Finds the routes of a scenario file on the job's cores, and compares their lengths. If the file
/// names several maps, only the lines for the job's count.
void check_scenarios(cli::Job& job, libmap::RouteFinder& finder,
                     std::span<const libmap::Scenario> scenarios, const std::string& file);

}  // namespace pathcheck
