#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

inline constexpr Rule art_over_budget{
    "art-over-budget", Severity::error,
    "Somewhere on a map, a client holds more art than the budget allows.",
    "A player with little memory stalls or crashes there. Use fewer different tiles and buildings "
    "near that place, or move some of them three screens away."};

inline constexpr std::array of_sim{&art_over_budget};

}  // namespace libmap::rules
