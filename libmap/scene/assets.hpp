#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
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

/// How many pieces a wall style has. A piece's number has a bit for each neighbouring wall: west 8,
/// south 4, east 2, north 1.
inline constexpr int pieces_per_wall_style = 16;

/// One tile of ground, before it is packed into a tileset.
struct GroundTileArt {
    Image pixels;
    /// Terrains, numbered from 1: top left, top right, bottom left, bottom right.
    std::array<std::uint8_t, 4> corners{};
    double probability = 1;
};

/// The tileset for `Assets::terrain`. Its layout depends on the order of `tiles` only among those
/// with equal corners. Each terrain takes its colour and icon from its first plain tile.
std::shared_ptr<const Tileset> pack_ground_tiles(const Projection& projection,
                                                 std::vector<Terrain> terrains,
                                                 std::vector<GroundTileArt> tiles);

/// A tileset for `Assets::walls`. The middle of each piece's lower edge lies on that of its tile.
/// An empty picture stands for a piece that the style lacks.
std::shared_ptr<const Tileset> pack_wall_pieces(const Projection& projection,
                                                const std::string& name,
                                                std::span<const Image> pieces);

}  // namespace libmap
