#include "libmap/art/ground.hpp"

#include "libmap/art/parts.hpp"
#include "libmap/core/noise.hpp"

namespace libmap::art {
namespace {

constexpr Ramp sea_tones{rgb(0x1b5c94), rgb(0x216ca6), rgb(0x4a9bcb)};
constexpr Ramp water_tones{rgb(0x2b93bd), rgb(0x38a9cb), rgb(0x86dbe6)};
constexpr Ramp sand_tones{rgb(0xcfb277), rgb(0xe8d39a), rgb(0xf8ecc2)};
constexpr Ramp grass_tones{rgb(0x4a8038), rgb(0x76a947), rgb(0xaccd64)};
constexpr Ramp dirt_tones{rgb(0x866844), rgb(0xb4915f), rgb(0xd6b887)};
constexpr Ramp stone_tones{rgb(0x5c5b5c), rgb(0x9c9a94), rgb(0xcfcabb)};

const Ramp& tones_of(Ground ground) {
    static constexpr std::array tones{sea_tones,   water_tones, sand_tones,
                                      grass_tones, dirt_tones,  stone_tones};
    return tones[static_cast<std::size_t>(ground)];
}

/// Like `tile_noise`, but each variant has noise of its own in the tile's middle.
double variant_noise(std::uint64_t seed, int variant, TilePoint p, int waves) {
    const double shared = tile_noise(seed, p, waves);
    const double inside = smooth_step(0, 0.25, std::min({p.u, p.v, 1 - p.u, 1 - p.v}));
    return shared + (tile_noise(seed + 100 * (variant + 1), p, waves) - shared) * inside;
}

/// How light a point of the ground is, from -1 to 1.
double ground_tone(Ground ground, int variant, TilePoint p, PixelPos pixel) {
    const auto seed = static_cast<std::uint64_t>(ground) * 1000;
    const auto noise = [&](int waves) { return variant_noise(seed + waves, variant, p, waves); };
    const double grain = white_noise(seed + variant, pixel.x, pixel.y);
    switch (ground) {
        case Ground::sea:
        case Ground::water: {
            const double crest = smooth_step(0.16, 0, std::abs(noise(5) + 0.3 * noise(11)));
            return 0.1 * noise(4) + crest * (ground == Ground::sea ? 0.13 : 0.2) * (1 + noise(4));
        }
        case Ground::sand:
            return 0.14 * noise(4) + 0.14 * noise(12) + 0.16 * grain;
        case Ground::grass: {
            const double blade = white_noise(seed + variant, pixel.x, (pixel.y + pixel.x * 5) / 3);
            return 0.07 * noise(4) + 0.16 * noise(10) + 0.21 * blade + 0.06 * grain;
        }
        case Ground::dirt:
            return 0.16 * noise(4) + 0.2 * noise(13) + 0.15 * grain;
        case Ground::stone:
            break;
    }
    const Cobble cobble = cobble_at(p);
    const double face = 0.2 * cobble.shade + 0.12 * noise(4) + 0.08 * grain + 0.12;
    const double bevel = smooth_step(0.3, 0.08, cobble.joint) * cobble.slope;
    return face + 0.6 * bevel - 0.8 * smooth_step(0.13, 0.02, cobble.joint);
}

/// A pixel far enough from the diamond's edge for a small detail to fit around it.
PixelPos inner_pixel(Random& random) {
    const int u = random.between(7, 33);
    const int v = random.between(7, 33);
    return {40 + u - v, (u + v) / 2};
}

void add_tuft(Texture& texture, PixelPos foot) {
    for (int blade = -1; blade <= 1; ++blade) {
        texture[foot + PixelPos{blade, 0}] = grass_tones(-0.75);
        texture[foot + PixelPos{blade, -1}] = grass_tones(-0.3);
        texture[foot + PixelPos{2 * blade, -2}] = grass_tones(0.6);
    }
}

void add_flower(Texture& texture, PixelPos at, Colour petals) {
    texture[at + PixelPos{0, 2}] = grass_tones(-0.9);
    for (const PixelPos step : {PixelPos{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        texture[at + step] = petals;
    }
    texture[at] = rgb(0xf2c641);
}

void add_pebble(Texture& texture, PixelPos at, const Ramp& tones) {
    for (int x = -1; x <= 1; ++x) {
        texture[at + PixelPos{x, 0}] = tones(0.6 - 0.4 * x);
        texture[at + PixelPos{x + 1, 1}] = tones(-0.6);
    }
    texture[at + PixelPos{0, -1}] = tones(0.9);
}

void add_glint(Texture& texture, PixelPos at, Colour light) {
    for (int x = -5; x <= 5; ++x) {
        Colour& pixel = texture[at + PixelPos{x, std::abs(x) > 2 ? 1 : 0}];
        pixel = blend(pixel, light, 0.9 - 0.14 * std::abs(x));
    }
}

/// The rarer the variant, the more there is to see on it.
void add_details(Texture& texture, Ground ground, int variant) {
    Random random(static_cast<std::uint64_t>(ground) * 10 + variant);
    for (int i = 0; i < variant; ++i) {
        const PixelPos at = inner_pixel(random);
        if (ground <= Ground::water) {
            if (i > 0) add_glint(texture, at, tones_of(ground).light * 1.1);
        } else if (ground == Ground::grass) {
            add_tuft(texture, at);
            const Colour petals = i == 1 ? rgb(0xf4b6cf) : rgb(0xfbf8e8);
            if (variant == 3) add_flower(texture, inner_pixel(random), petals);
        } else if (ground != Ground::stone) {
            add_pebble(texture, at, tones_of(ground));
        }
    }
}

}  // namespace

std::optional<TilePoint> point_in_diamond(PixelPos pixel) {
    const double across = (pixel.x + 0.5) / projection.tile.width - 0.5;
    const double down = (pixel.y + 0.5) / projection.tile.height;
    const TilePoint point{down + across, down - across};
    if (point.u < 0 || point.u >= 1 || point.v < 0 || point.v >= 1) return std::nullopt;
    return point;
}

double tile_noise(std::uint64_t seed, TilePoint point, int waves) {
    return value_noise(seed, point.u * waves + 0.37, point.v * waves + 0.61, waves);
}

Cobble cobble_at(TilePoint point) {
    constexpr int per_side = 5;
    const double x = point.u * per_side;
    const double y = point.v * per_side;
    Cobble cobble;
    double nearest = 9;
    double second = 9;
    for (const TilePos site : TileRect{static_cast<int>(x), static_cast<int>(y), 2, 2}) {
        const auto chance = [&](int seed) {
            return white_noise(seed, site.x % per_side, site.y % per_side);
        };
        const double dx = x - site.x - 0.3 * chance(1);
        const double dy = y - site.y - 0.3 * chance(2);
        const double distance = std::sqrt(dx * dx + dy * dy);
        second = std::min(second, std::max(nearest, distance));
        if (distance >= nearest) continue;
        nearest = distance;
        cobble.home = {1.0 * site.x / per_side, 1.0 * site.y / per_side};
        cobble.shade = chance(3);
        cobble.slope = -dx - 0.4 * dy;
    }
    cobble.joint = second - nearest;
    return cobble;
}

Texture ground_texture(Ground ground, int variant) {
    Texture texture(PixelRect::of(projection.tile));
    for (const PixelPos pixel : texture.bounds()) {
        if (const auto point = point_in_diamond(pixel)) {
            texture[pixel] = tones_of(ground)(ground_tone(ground, variant, *point, pixel));
        }
    }
    add_details(texture, ground, variant);
    return texture;
}

}  // namespace libmap::art
