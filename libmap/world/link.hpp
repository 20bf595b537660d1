#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libmap/core/geometry.hpp"

namespace libmap {

/// A map, or a cell of one, as a user names it.
struct Spot {
    std::string map;
    std::optional<CellPos> cell;

    friend bool operator==(const Spot&, const Spot&) = default;
};

/// A way between maps that no portal shows, such as a ferryman's script. Without a cell, it can be
/// taken anywhere on the first map, and leads to where players start on the second.
struct Link {
    Spot from;
    Spot to;
    bool both_ways = false;
    bool declared = true;  ///< False if it was found in a map's scripts.

    friend bool operator==(const Link&, const Link&) = default;
};

/// Reads "isle", "isle:3,4", or "3,4", which leaves the map empty. Throws an `Error` otherwise.
Spot parse_spot(std::string_view text);

/// Reads "a:3,4 -> b:9,9" or "a -> b", with "<->" for both ways. Throws an `Error` otherwise.
Link parse_link(std::string_view text);

std::string to_string(const Spot& spot);
std::string to_string(const Link& link);

}  // namespace libmap
