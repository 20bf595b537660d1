// The terrain tileset: plain tiles, and the transitions between each pair of terrains.
//
// A transition is drawn from one number, the upper terrain's share: 1 at its corners, 0 at the
// others, and interpolated between. On a tile's edge that depends only on the two corners there, so
// tiles with equal corners meet without a seam.

#include "libmap/art/ground.hpp"
#include "libmap/art/parts.hpp"
#include "libmap/core/noise.hpp"
#include "libmap/scene/pack_assets.hpp"

namespace libmap::art {
namespace {

constexpr std::array ground_names{"sea", "water", "sand", "grass", "dirt", "stone"};
constexpr int ground_variants = 4;

/// What all transitions need to know about one pixel of the diamond.
struct Spot {
    PixelPos pixel;
    TilePoint point;
    double wobble = 0;  ///< Bends the border between two terrains.
    double fray = 0;    ///< Breaks it up.
    double blade = 0;   ///< The same along a blade of grass.
    Cobble cobble;
};

std::vector<Spot> diamond_spots() {
    std::vector<Spot> spots;
    for (const PixelPos pixel : PixelRect::of(projection.tile)) {
        const auto point = point_in_diamond(pixel);
        if (!point) continue;
        spots.push_back({pixel, *point,
                         0.65 * tile_noise(11, *point, 3) + 0.35 * tile_noise(12, *point, 7),
                         tile_noise(13, *point, 14),
                         white_noise(14, pixel.x, (pixel.y + pixel.x * 5) / 4), cobble_at(*point)});
    }
    return spots;
}

/// `corners` has a bit for each corner of the upper terrain, in the order of `GroundTileArt`.
double upper_share(int corners, TilePoint p) {
    const auto edge = [&](int bits) { return (bits & 1) * (1 - p.u) + (bits >> 1 & 1) * p.u; };
    return edge(corners) * (1 - p.v) + edge(corners >> 2) * p.v;
}

/// 1 at `middle`, falling to 0 at `reach` to either side.
double band(double value, double middle, double reach) {
    return smooth_step(reach, 0, std::abs(value - middle));
}

/// Shallows, two lines of foam, and wet land.
Colour shore(Colour water, Colour land, double share, const Spot& spot) {
    constexpr Colour shallows = rgb(0x8fdfd6);
    constexpr Colour foam = rgb(0xf6fdfb);
    water = blend(water, shallows, 0.8 * smooth_step(0.05, 0.55, share));
    water = blend(water, foam, band(share, 0.27, 0.04) * (0.35 + 0.45 * spot.fray));
    water = blend(water, foam, 0.95 * smooth_step(0.39, 0.46, share + 0.035 * spot.fray));
    land =
        blend(land, {land.r * 0.8, land.g * 0.78, land.b * 0.74}, smooth_step(0.72, 0.54, share));
    return blend(water, land, smooth_step(0.48, 0.52, share));
}

/// Water with a low bank of earth under the land's edge.
Colour bank(Colour water, Colour land, double share, const Spot& spot) {
    const Colour earth = rgb(0x8d7048) * (1 + 0.12 * spot.fray);
    return blend(shore(water, earth, share + 0.06 * smooth_step(0, 0.4, share), spot), land,
                 smooth_step(0.53, 0.57, share + 0.05 * spot.blade));
}

/// Blades of grass that hang over the ground beside them. `share` is the grass's.
Colour fringe(Colour ground, Colour grass, double share, const Spot& spot) {
    share += (0.07 * spot.blade + 0.07 * spot.fray) * band(share, 0.5, 0.5);
    if (share < 0.5) return ground * (1 - 0.2 * smooth_step(0.38, 0.5, share));
    return grass * (1 - 0.14 * smooth_step(0.62, 0.5, share));
}

/// Paving ends with whole stones.
Colour kerb(Colour ground, Colour stone, int corners, const Spot& spot) {
    const bool laid = upper_share(corners, spot.cobble.home) + 0.17 * spot.cobble.shade > 0.5;
    if (!laid) return ground;
    const bool bedded = upper_share(corners, spot.point) > 0.7;
    return bedded || spot.cobble.joint > 0.08 ? stone : ground * 0.72;
}

Colour transition_colour(Ground lower, Ground upper, Colour below, Colour above, int corners,
                         const Spot& spot) {
    const double even = upper_share(corners, spot.point);
    const double share = even + 0.62 * spot.wobble * even * (1 - even);
    if (upper == Ground::water) return blend(below, above, smooth_step(0.02, 0.98, share));
    if (lower <= Ground::water) {
        return (upper == Ground::sand ? shore : bank)(below, above, share, spot);
    }
    if (upper == Ground::stone) return kerb(below, above, corners, spot);
    if (upper == Ground::grass) return fringe(below, above, share, spot);
    if (lower == Ground::grass) return fringe(above, below, 1 - share, spot);
    return blend(below, above, smooth_step(0.35, 0.65, share + 0.12 * spot.fray));
}

template <class ColourOf>
Image draw_diamond(const std::vector<Spot>& spots, const ColourOf& colour_of) {
    Image image(PixelRect::of(projection.tile));
    for (const Spot& spot : spots) image[spot.pixel] = opaque(colour_of(spot));
    return image;
}

GroundTileArt draw_transition(const std::vector<Spot>& spots, const std::vector<Texture>& plain,
                              int lower, int upper, int corners) {
    GroundTileArt tile{draw_diamond(spots, [&](const Spot& spot) {
        return transition_colour(static_cast<Ground>(lower), static_cast<Ground>(upper),
                                 plain[lower][spot.pixel], plain[upper][spot.pixel], corners, spot);
    })};
    for (int i = 0; i < 4; ++i) tile.corners[i] = 1 + ((corners >> i & 1) != 0 ? upper : lower);
    return tile;
}

}  // namespace

std::shared_ptr<const Tileset> draw_terrain() {
    const std::vector<Spot> spots = diamond_spots();
    std::vector<Terrain> terrains;
    std::vector<GroundTileArt> tiles;
    std::vector<Texture> plain;
    for (int index = 0; index < std::ssize(ground_names); ++index) {
        const auto ground = static_cast<Ground>(index);
        terrains.push_back({.name = ground_names[index]});
        if (ground <= Ground::water) terrains.back().properties = {{"walkable", "false", "bool"}};
        for (int variant = 0; variant < ground_variants; ++variant) {
            Texture texture = ground_texture(ground, variant);
            tiles.push_back({draw_diamond(spots, [&](const Spot& s) { return texture[s.pixel]; })});
            tiles.back().corners.fill(index + 1);
            tiles.back().probability = 1.0 / (1 << variant);
            if (variant == 0) plain.push_back(std::move(texture));
        }
        for (int lower = 0; lower < index; ++lower) {
            // All shapes but the two diagonals, for which terrain sheets have no place.
            for (const int corners : {1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14}) {
                tiles.push_back(draw_transition(spots, plain, lower, index, corners));
            }
        }
    }
    return pack_ground_tiles(projection, std::move(terrains), std::move(tiles));
}

}  // namespace libmap::art
