#pragma once

#include <memory>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// Art to build maps from: the built-in set, or a game's folder.
struct Assets {
    Projection projection;                   ///< The grid that the art was drawn for.
    std::shared_ptr<const Tileset> terrain;  ///< With one corner set; null if there is no terrain.
    std::vector<std::shared_ptr<const Tileset>> walls;  ///< One a style; tile N is piece N.
    std::vector<std::shared_ptr<const BuildingArt>> buildings;
};

/// Makes a scene use `assets` wherever they have a terrain, wall style or building of the same
/// name as one of its own, and returns whether they have any, even if it looks the same. Throws an
/// `Error` if such tiles were drawn for another grid.
bool use_assets(Scene& scene, const Assets& assets);

}  // namespace libmap
