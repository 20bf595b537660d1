#include "libmap/tiling/compose/layering.hpp"

#include <algorithm>
#include <cstdlib>

#include "libmap/core/hash.hpp"
#include "libmap/tiling/compose/frames.hpp"

namespace libmap::tiling {
namespace {

constexpr int whole = 256;  ///< A weight of 1.

int brightness(Rgba colour) { return colour.r + colour.g + colour.b; }

/// How far apart two colours are once they are equally bright, from 0 to 2000.
int hue_distance(Rgba a, Rgba b) {
    const auto part = [](int channel, Rgba of) {
        return 1000 * (channel + 8) / (brightness(of) + 24);
    };
    return std::abs(part(a.r, a) - part(b.r, b)) + std::abs(part(a.g, a) - part(b.g, b)) +
           std::abs(part(a.b, a) - part(b.b, b));
}

/// `whole` up to `full`, falling to 0 at `none`.
int fading(int value, int full, int none) {
    return std::clamp((none - value) * whole / (none - full), 0, whole);
}

/// A pixel of the rim is the ground in shadow if it has its hue, a blend if it is near its colour,
/// and an outline otherwise.
GroundPart ground_in_rim(Rgba pixel, Rgba ground, int distance, const Cover& cover) {
    if (ground.a == 0) return {(255 - pixel.a) * whole / 255};
    const GroundPart blend{fading(colour_distance(pixel, ground), 12, 110)};
    const Rgba mean = cover.ground->mean();
    const int off_ground = hue_distance(pixel, mean);
    if (off_ground >= hue_distance(pixel, cover.top->mean())) return blend;
    const int reach = pixel_step * std::max(cover.tile->pixels.bounds().width / 8, 3);
    const int darkness = whole - whole * brightness(pixel) / std::max(brightness(mean), 1);
    const int pure = std::min({fading(off_ground, 200, 280), fading(distance, reach, 2 * reach),
                               fading(darkness, whole * 5 / 8, whole * 3 / 4)});
    const int seen = pure * (whole - std::max(darkness, 0)) / whole;
    return blend.seen > whole * 3 / 4 || blend.seen >= seen ? blend : GroundPart{seen, pure};
}

/// The ground can only lessen on the way into the rim: behind an outline, a likeness is chance.
PixelGrid<GroundPart> ground_parts(const Cover& cover, const Footprint& footprint) {
    const Patchwork& tile = *cover.tile;
    const int ground = cover.ground->terrain();
    const auto distances =
        distances_to(tile, footprint, [&](int shows) { return shows == ground; });
    PixelGrid<GroundPart> parts(footprint.picture());
    std::vector<std::pair<int, PixelPos>> rim;
    for (const PixelPos pixel : footprint.picture()) {
        const int shows = tile.shows[pixel];
        if (shows == Patchwork::rim) rim.emplace_back(distances[pixel], pixel);
        if (shows == ground || shows == Patchwork::outside) parts[pixel] = {whole, whole};
    }
    std::sort(rim.begin(), rim.end());
    for (const auto& [distance, pixel] : rim) {
        const Rgba colour = tile.pixels[pixel];
        const Rgba plain = cover.ground->picture()[pixel];
        const bool in_gap = plain.a == 0 || colour == plain;
        int most = in_gap ? whole : 0;
        for (const PixelPos near : intersect({pixel.x - 1, pixel.y - 1, 3, 3}, parts.bounds())) {
            if (tile.shows[near] != Patchwork::outside) most = std::max(most, parts[near].seen);
        }
        const GroundPart part = ground_in_rim(colour, plain, distance, cover);
        parts[pixel] = part.seen <= most ? part : GroundPart{most, part.pure * most / part.seen};
    }
    return parts;
}

/// Whether a colour is the ground's and not the top's: only the ground has it; or its hue is nearer
/// to the ground's, and it is either close to a colour of the ground or plainly not grey. Tuned so
/// that the grass of Tiled's PathAndObjects goes, and the kerbs of Tiled's desert stay whole.
bool is_ground_colour(Rgba colour, const Cover& cover) {
    constexpr int near_colour = 40;
    if (colour.a == 0) return false;
    if (cover.ground->has_colour(colour) && !cover.top->has_colour(colour)) return true;
    const int off_ground = hue_distance(colour, cover.ground->mean());
    if (off_ground >= hue_distance(colour, cover.top->mean())) return false;
    const int to_top = cover.top->distance_to(colour);
    const int to_ground = cover.ground->distance_to(colour);
    return (to_ground <= near_colour && 2 * to_ground < to_top) ||
           (to_top > 0 && 6 * off_ground < 5 * hue_distance(colour, {128, 128, 128, 255}));
}

/// Adds a pixel of the cover, with its ground taken out and as much of `fresh` put in.
void add_with_ground(ColourSum& sum, const Cover& cover, PixelPos pixel, Rgba fresh, int weight) {
    const Rgba colour = cover.tile->pixels[pixel];
    const auto [seen, pure] = cover.parts[pixel];
    sum.add(colour, weight * (whole - pure));
    sum.add(fresh, weight * seen);
    if (pure == 0) {
        sum.add(cover.ground->picture()[pixel], -weight * seen);
    } else {
        sum.add({0, 0, 0, colour.a}, weight * (pure - seen));
    }
}

/// For each cover, how much it counts at each pixel. Across a rim of `under` one fades into the
/// next.
std::vector<PixelGrid<int>> cover_weights(std::span<const Cover> covers, const Patchwork& under,
                                          const Footprint& footprint) {
    std::vector<PixelGrid<int>> weights;
    for (const Cover& cover : covers) {
        weights.push_back(distances_to(
            under, footprint, [&](int shows) { return shows == cover.ground->terrain(); }));
    }
    const int feather = pixel_step * under.pixels.bounds().width / 16;
    for (const PixelPos pixel : footprint.picture()) {
        int nearest = 1 << 16;
        for (const auto& distances : weights) nearest = std::min(nearest, distances[pixel]);
        const int span = 2 * nearest + feather + 1;
        for (auto& weight : weights) {
            const int fade = fading(std::min(weight[pixel], 1 << 16) - nearest, 0, span);
            weight[pixel] = fade * fade / whole;
        }
    }
    return weights;
}

/// Smooth noise from -128 to 127 that repeats from tile to tile, with `waves` bumps along a side.
int ground_noise(GroundPoint point, int waves) {
    constexpr int unit = GroundPoint::unit;
    const int u = std::clamp(point.u, 0, unit) * waves + unit / 3;
    const int v = std::clamp(point.v, 0, unit) * waves + unit / 3;
    const auto at = [&](int du, int dv) {
        return static_cast<int>(
                   hash_position(waves, (u / unit + du) % waves, (v / unit + dv) % waves) % 256) -
               128;
    };
    const auto between = [](int a, int b, int part) { return a + (b - a) * (part % unit) / unit; };
    return between(between(at(0, 0), at(1, 0), u), between(at(0, 1), at(1, 1), u), v);
}

}  // namespace

Cover make_cover(const Patchwork& tile, const PlainLook& top, const PlainLook& ground,
                 const Footprint& footprint) {
    Cover cover{&tile, &top, &ground};
    cover.parts = ground_parts(cover, footprint);
    return cover;
}

Patchwork without_tufts(const Cover& cover, const Footprint& footprint) {
    Patchwork tile = *cover.tile;
    if (cover.ground->mean().a == 0) return tile;
    const auto to_top =
        distances_to(tile, footprint, [&](int shows) { return shows == cover.top->terrain(); });
    PixelGrid<std::uint8_t> tufts(footprint.picture());
    for (const PixelPos pixel : tufts.bounds()) {
        // Plain ground and its shadows are exchanged as they are, and the plain top is no tuft.
        tufts[pixel] =
            cover.parts[pixel].pure < whole * 3 / 4 &&
                    (to_top[pixel] > 0 || tile.pixels[pixel] != cover.top->picture()[pixel]) &&
                    is_ground_colour(tile.pixels[pixel], cover)
                ? 1
                : 0;
    }
    for (const PixelPos pixel : tufts.bounds()) {
        if (tufts[pixel] == 0) continue;
        std::vector<PixelPos> rim;
        for (const PixelPos near : intersect({pixel.x - 1, pixel.y - 1, 3, 3}, tufts.bounds())) {
            if (tufts[near] == 0 && tile.shows[near] == Patchwork::rim &&
                cover.parts[near].pure == 0)
                rim.push_back(near);
        }
        const PlainLook& look = to_top[pixel] <= 3 * pixel_step ? *cover.top : *cover.ground;
        const bool in_rim = rim.size() >= 3;
        tile.pixels[pixel] = in_rim ? tile.pixels[rim[rim.size() / 2]] : look.picture()[pixel];
        tile.shows[pixel] = in_rim ? Patchwork::rim : std::int16_t{look.terrain()};
    }
    return tile;
}

Patchwork plain_patchwork(const PlainLook& look, const Footprint& footprint) {
    Patchwork tile{look.picture(), PixelGrid<std::int16_t>(footprint.picture(), look.terrain())};
    for (const PixelPos pixel : footprint.picture()) {
        if (tile.pixels[pixel].a == 0 && !footprint.point_at(pixel).on_tile())
            tile.shows[pixel] = Patchwork::outside;
    }
    return tile;
}

Patchwork lay_over(std::span<const Cover> covers, const Patchwork& under,
                   const Footprint& footprint) {
    const auto weights = cover_weights(covers, under, footprint);

    Patchwork result = under;
    for (const PixelPos pixel : footprint.picture()) {
        ColourSum sum;
        int total = 0;
        std::size_t main = 0;
        for (std::size_t i = 0; i < covers.size(); ++i) {
            const int weight = weights[i][pixel];
            if (under.shows[pixel] == covers[i].ground->terrain()) {
                sum.add(covers[i].tile->pixels[pixel], weight * whole);
            } else {
                add_with_ground(sum, covers[i], pixel, under.pixels[pixel], weight);
            }
            total += weight * whole;
            if (weight > weights[main][pixel]) main = i;
        }
        result.pixels[pixel] = sum.divided_by(total);
        const std::int16_t shows = covers[main].tile->shows[pixel];
        if (shows != covers[main].ground->terrain() && shows != Patchwork::outside)
            result.shows[pixel] = shows;
    }
    return result;
}

Patchwork turned_patchwork(const Patchwork& tile, std::uint32_t flips, const PlainLook& a,
                           const PlainLook& b) {
    Patchwork result = tile;
    for (const PixelPos pixel : tile.pixels.bounds()) {
        const PixelPos source = before_turn(pixel, flips, tile.pixels.bounds().size());
        const std::int16_t shows = result.shows[pixel] = tile.shows[source];
        result.pixels[pixel] = shows == a.terrain()   ? a.picture()[pixel]
                               : shows == b.terrain() ? b.picture()[pixel]
                                                      : tile.pixels[source];
    }
    return result;
}

Patchwork merge_shapes(const Patchwork& a, const Patchwork& b, Rank terrain, Merge how,
                       const Footprint& footprint) {
    const auto other_terrain = [&](int shows) { return shows >= 0 && shows != terrain; };
    const auto depth_a = distances_to(a, footprint, other_terrain);
    const auto depth_b = distances_to(b, footprint, other_terrain);
    Patchwork result = a;
    for (const PixelPos pixel : footprint.picture()) {
        if (how == Merge::either ? depth_b[pixel] > depth_a[pixel]
                                 : depth_b[pixel] < depth_a[pixel]) {
            result.pixels[pixel] = b.pixels[pixel];
            result.shows[pixel] = b.shows[pixel];
        }
    }
    return result;
}

Patchwork tuck_border(const Patchwork& under, int hidden, int free, const Cover& cover,
                      const std::function<const Image&(Rank)>& plain_of,
                      const Footprint& footprint) {
    constexpr int unit = GroundPoint::unit;
    const GroundPoint from = GroundPoint::of_corner(hidden);
    const GroundPoint to = GroundPoint::of_corner(free);
    const GroundPoint way{(to.u - from.u) / unit, (to.v - from.v) / unit};
    // A pixel's place along the edge, and in from it.
    const auto place_of = [&](PixelPos pixel) {
        const GroundPoint point = footprint.point_at(pixel);
        const int du = std::abs(std::clamp(point.u, 0, unit) - from.u);
        const int dv = std::abs(std::clamp(point.v, 0, unit) - from.v);
        return way.u != 0 ? GroundPoint{du, dv} : GroundPoint{dv, du};
    };

    // The stretch of the edge on which the border is seen.
    const int terrain = cover.ground->terrain();
    int first_bare = unit;
    int last_wrong = 0;
    for (const PixelPos pixel : footprint.picture()) {
        const auto [along, in] = place_of(pixel);
        if (in > unit / 16 || under.shows[pixel] == Patchwork::outside) continue;
        if (cover.tile->shows[pixel] != cover.top->terrain())
            first_bare = std::min(first_bare, along);
        if (under.shows[pixel] != terrain) last_wrong = std::max(last_wrong, along);
    }
    const int shift = last_wrong - std::max(first_bare, unit / 4) + unit / 16;
    if (shift <= 0) return under;

    Patchwork result = under;
    for (const PixelPos pixel : footprint.picture()) {
        const auto [along, in] = place_of(pixel);
        // Away from the edge, the rim is stretched to twice its length at most, or it would streak.
        const int room = (unit - along) * (whole + fading(in, unit / 16, unit / 8)) / (2 * whole);
        const int move = std::min(shift * fading(in, unit / 16, unit / 2) / whole, room);
        const PixelPos source = pixel + footprint.pixels_of({way.u * move, way.v * move});
        if (source == pixel || under.shows[pixel] == Patchwork::outside) continue;
        std::int16_t shows = under.shows.value_or(source, Patchwork::outside);
        if (shows == Patchwork::outside) shows = static_cast<std::int16_t>(terrain);
        // Only the rim moves. Plain ground stays in step with the tiles around it.
        if (shows == Patchwork::rim) {
            result.pixels[pixel] = under.pixels[source];
        } else if (shows != under.shows[pixel]) {
            result.pixels[pixel] = plain_of(static_cast<Rank>(shows))[pixel];
        }
        result.shows[pixel] = shows;
    }
    return result;
}

Patchwork invent_transition(const PlainLook& top, const PlainLook& ground, CornerBits corners,
                            const Footprint& footprint) {
    constexpr int unit = GroundPoint::unit;
    constexpr int shadow = unit / 12;
    Patchwork tile = plain_patchwork(ground, footprint);
    for (const PixelPos pixel : footprint.picture()) {
        const GroundPoint point = footprint.point_at(pixel);
        const int even = share_of(corners, point);
        const int wobble =
            3 * ground_noise(point, 3) + 2 * ground_noise(point, 7) + ground_noise(point, 16);
        const int height =
            even + wobble * (even * (unit - even) / unit) / (unit * 3 / 4) - unit * 7 / 16;
        if (height >= 0 && top.picture()[pixel].a != 0) {
            tile.pixels[pixel] = top.picture()[pixel];
            tile.shows[pixel] = top.terrain();
        } else if (height > -shadow && tile.shows[pixel] != Patchwork::outside) {
            ColourSum shaded;
            shaded.add(tile.pixels[pixel], 3 * shadow - height);
            shaded.add({0, 0, 0, tile.pixels[pixel].a}, shadow + height);
            tile.pixels[pixel] = shaded.divided_by(4 * shadow);
            tile.shows[pixel] = Patchwork::rim;
        }
    }
    return tile;
}

}  // namespace libmap::tiling
