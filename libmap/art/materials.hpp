#pragma once

#include "libmap/art/ray_caster.hpp"

namespace libmap::art {

inline constexpr Colour dark_wood = rgb(0x64432b);
inline constexpr Colour pale_wood = rgb(0xb5874f);
inline constexpr Colour grey_stone = rgb(0xaaa69c);

/// A point of a pattern of rows, in which every other row is shifted by half a unit.
struct Bond {
    double shade = 0;   ///< From -1 to 1; the same for the whole unit.
    double across = 0;  ///< The distance from the unit's start…
    double up = 0;      ///< …and from its foot.
};

/// The shades of a row repeat after four units: with every tile, if `length` is 10.
Bond bond_at(double along, double up, double length, double height);

/// One colour, slightly grainy.
Paint plain(Colour colour);
/// Courses of cut stone.
Paint masonry(Colour colour);
/// Boards that stand upright, or lie along x on top.
Paint planks(Colour colour);

/// A rough stone with flat faces that stands on `foot`, mossy on top.
void draw_boulder(RayCaster& caster, Vec foot, double radius, double height, std::uint64_t seed);

}  // namespace libmap::art
