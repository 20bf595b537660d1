#pragma once

#include "libmap/generate/draft.hpp"

namespace libmap::generate {

/// Surrounds the start with land, and the land with beaches, shallows and the sea.
void raise_island(Draft& draft, Random& random);

/// Adds lakes, each with a river to the sea. They stay `spared` tiles away from the start.
void add_lakes(Draft& draft, double spared, Random& random);

/// Adds plateaus with cliffs of rock, as far from the start. Returns their summits.
std::vector<TilePos> add_hills(Draft& draft, double spared, Random& random);

/// The height of the island's lowland.
inline constexpr int lowland = 1;

}  // namespace libmap::generate
