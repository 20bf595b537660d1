#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "libmap/nav/walk_grid.hpp"

namespace libmap::nav {

/// A set of directions, with a bit for each of `compass`.
using Headings = std::uint8_t;

inline constexpr std::array<CellPos, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// The set that holds just one of `compass`.
constexpr Headings heading_of(CellPos way) {
    int index = 0;
    while (compass[index].x != way.x || compass[index].y != way.y) ++index;
    return 1 << index;
}

constexpr Headings reversed(Headings headings) { return std::rotl(headings, 4); }

/// The headings in which no shortest route leaves a cell if it could leave backwards in one of
/// `back`: there is a shorter way between the two neighbours. `open` leads to the open neighbours.
constexpr Headings needless_turns(Headings back, Headings open) {
    constexpr Headings straight = 0x55;
    const auto beside = [](Headings set) -> Headings {
        return std::rotl(set, 1) | std::rotr(set, 1);
    };
    // A right angle is needed only between two straight steps, round a blocked cell.
    return back | beside(back) | beside(beside(back) & (open | straight));
}

}  // namespace libmap::nav
