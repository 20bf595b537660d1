#pragma once

#include <cstdint>
#include <optional>

#include "libmap/sim/screens.hpp"

namespace libmap::sim {

inline constexpr int ticks_per_second = 10;

/// What the players, the servers and the line between them are like.
struct Conditions {
    std::uint64_t seed = 1;
    Size screen = classic_screen;
    /// The share of messages that is dropped: to clients, from them, and between servers. If there
    /// is any, clients also ask about actors who have been silent for some seconds.
    double loss = 0;
    std::optional<int> range;  ///< Pixels, for the scheme `range`; else the screen's longer side.
    int snapshot_ticks = 5;    ///< Between two snapshots for one client.
};

}  // namespace libmap::sim
