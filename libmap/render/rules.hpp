#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

inline constexpr Rule collision_layer_drawn{
    "collision-layer-drawn", Severity::note,
    "A layer that marks what blocks is drawn into a picture.",
    "Most games never show that layer, so players would see its markers only on the minimap. Leave "
    "it out with --hide-layer, or hide it in the editor. If its tiles are real art, allow this "
    "rule."};

inline constexpr std::array of_render{&collision_layer_drawn};

}  // namespace libmap::rules
