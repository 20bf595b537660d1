#pragma once

#include "tools/common/tiling_tool.hpp"

namespace cli {

/// Runs the rules of the map's auto-layers, or of those of them that `layers` names.
libmap::TilingResult renew_auto_layers(Job& job, const std::vector<std::string>& layers,
                                       const libmap::TilingScope& scope);

}  // namespace cli
