#pragma once

#include <span>

#include "tools/common/job.hpp"

namespace mapinfo {

/// Reads the maps without any conventions, and prints the config that they suggest.
void suggest_config(std::span<const libmap::MapEntry> maps, cli::Result& run);

}  // namespace mapinfo
