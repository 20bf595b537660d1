#pragma once

#include <array>
#include <span>
#include <string>

#include "libmap/scene/assets.hpp"

// Makes the tilesets of `Assets` from single pictures.
namespace libmap {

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
