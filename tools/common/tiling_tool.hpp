#pragma once

#include <functional>

#include "libmap/tiling/world.hpp"
#include "tools/common/tool.hpp"

namespace cli {

/// What autotile or wallfix does to one map.
using TilingPass =
    std::function<libmap::TilingResult(Job& job, const libmap::tiling::Surroundings& surroundings)>;

/// Runs a tool that changes tiles. Maps that touch in a `.world` see each other's edges, and
/// `--picture` is added to the options.
int run_tiling_tool(Tool& tool, int argc, char** argv, const TilingPass& pass);

}  // namespace cli
