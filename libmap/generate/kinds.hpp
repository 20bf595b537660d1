#pragma once

#include "libmap/generate/draft.hpp"

namespace libmap::generate {

// Each fills in a blank draft. It keeps the start's tile open, and the map's border closed.

void draft_island(Draft& draft, const Materials& materials, Random& random);
void draft_caves(Draft& draft, const Materials& materials, Random& random);
void draft_dungeon(Draft& draft, const Materials& materials, Random& random);
void draft_town(Draft& draft, const Materials& materials, Random& random);
void draft_maze(Draft& draft, const Materials& materials, Random& random);

/// What is seen between the rooms of a map that lies underground.
inline constexpr Rgba darkness{20, 18, 24, 255};

}  // namespace libmap::generate
