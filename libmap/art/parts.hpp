#pragma once

#include "libmap/scene/assets.hpp"

// The art uses only arithmetic and square roots, which IEEE 754 defines exactly. Sines and powers
// differ between libraries, and so would the pixels.
namespace libmap::art {

inline constexpr Projection projection{Orientation::isometric, {80, 40}, 2};

std::shared_ptr<const Tileset> draw_terrain();
std::vector<std::shared_ptr<const Tileset>> draw_wall_styles();
std::vector<BuildingArt> draw_houses();
std::vector<BuildingArt> draw_plants();
std::vector<BuildingArt> draw_props();

}  // namespace libmap::art
