#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

inline constexpr Rule unknown_layer{
    "unknown-layer", Severity::warning, "A layer that is to be hidden or shown does not exist.",
    "The picture may show what it should not. In a batch, where maps differ, this is told only of "
    "a map that has none of the layers to show."};

inline constexpr std::array of_render{&unknown_layer};

}  // namespace libmap::rules
