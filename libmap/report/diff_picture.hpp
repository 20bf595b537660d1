#pragma once

#include <span>

#include "libmap/compare/player_changes.hpp"

namespace libmap {

/// Two versions of a map side by side, with a row of close-ups for each spot that plays or looks
/// different. They may differ in anything, even size. A map without its art is shown by its cells.
Image draw_diff(const Scene& before, const Scene& after, std::span<const PlayerChange> changes,
                int threads = 1);

}  // namespace libmap
