#pragma once

#include <string>
#include <string_view>

// What names suggest. They break ties and lower the evidence that is needed, and never replace it.

namespace libmap::suggest {

enum class Hint : unsigned char {
    door,      ///< "warp", "exit"
    target,    ///< "dest", "to"
    arrival,   ///< "spawn", "entrance"
    place,     ///< "place", "position"
    no_door,   ///< "music", "sprite"
    blocking,  ///< "collision", "solid"
    walking,   ///< "walkable", which games use for both open and blocked cells
    wall,      ///< "walls", which may as well be art
    water,
    floor,
    entering,
    leaving,
};

/// The first word of the name that is one of the hint's; or nothing.
std::string hinting_word(std::string_view name, Hint hint);

inline bool hints_at(std::string_view name, Hint hint) { return !hinting_word(name, hint).empty(); }

}  // namespace libmap::suggest
