#pragma once

#include <optional>
#include <vector>

#include "libmap/scene/layer.hpp"

namespace libmap::tiled {

/// For each of `all_layers(now)`, its index among `all_layers(before)`; nothing for a new layer.
std::vector<std::optional<std::size_t>> match_layers(const std::vector<Layer>& before,
                                                     const std::vector<Layer>& now);

}  // namespace libmap::tiled
