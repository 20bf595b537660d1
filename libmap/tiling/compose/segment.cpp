#include "libmap/tiling/compose/segment.hpp"

#include <algorithm>
#include <cstdlib>

namespace libmap::tiling {
namespace {

using PixelMask = PixelGrid<std::uint8_t>;

constexpr int colour_bins = 64;
/// The colour distance up to which two pixels count as the same.
constexpr int same_colour = 9;

std::size_t bin_index(int r, int g, int b) { return (r * colour_bins + g) * colour_bins + b; }

/// Whether a point lies within `reach` of one of the corners, along both axes.
bool is_near(CornerBits corners, GroundPoint point, int reach) {
    return point.on_tile() &&
           std::any_of(corner_sides.begin(), corner_sides.end(), [&](int corner) {
               const GroundPoint at = GroundPoint::of_corner(corner);
               return (corners & corner_bit(corner)) != 0 && std::abs(point.u - at.u) <= reach &&
                      std::abs(point.v - at.v) <= reach;
           });
}

/// The pixels that have a neighbour in `mask`, or are in it.
PixelMask dilated(const PixelMask& mask) {
    const auto [width, height] = mask.bounds().size();
    PixelMask result(mask.bounds());
    std::vector<std::uint8_t> columns(width + 2);
    for (int y = 0; y < height; ++y) {
        const auto above = mask.row(std::max(y - 1, 0));
        const auto here = mask.row(y);
        const auto below = mask.row(std::min(y + 1, height - 1));
        const auto out = result.row(y);
        for (int x = 0; x < width; ++x) columns[x + 1] = above[x] | here[x] | below[x];
        for (int x = 0; x < width; ++x) out[x] = columns[x] | columns[x + 1] | columns[x + 2];
    }
    return result;
}

template <class Test>
PixelMask mask_where(PixelRect bounds, const Test& test) {
    PixelMask mask(bounds);
    for (const PixelPos pixel : bounds) mask[pixel] = test(pixel) ? 1 : 0;
    return mask;
}

/// Spreads `reached` to all that is connected with it through `open`.
PixelMask flooded(PixelMask reached, const PixelMask& open) {
    std::vector<PixelPos> front;
    for (const PixelPos pixel : reached.bounds()) {
        if (reached[pixel] != 0) front.push_back(pixel);
    }
    while (!front.empty()) {
        const PixelPos pixel = front.back();
        front.pop_back();
        for (const PixelPos step : {PixelPos{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            if (open.value_or(pixel + step) == 0 || reached[pixel + step] != 0) continue;
            reached[pixel + step] = 1;
            front.push_back(pixel + step);
        }
    }
    return reached;
}

class Segmenter {
public:
    Segmenter(const Image& picture, const Footprint& footprint)
        : picture_(picture), bounds_(picture.bounds()), points_(bounds_) {
        for (const PixelPos pixel : bounds_) points_[pixel] = footprint.point_at(pixel);
    }

    GroundPoint point(PixelPos pixel) const { return points_[pixel]; }
    bool outside(PixelPos pixel) const {
        return picture_[pixel].a == 0 && !points_[pixel].on_tile();
    }

    PixelMask near(CornerBits corners, int reach) const {
        return mask_where(bounds_,
                          [&](PixelPos pixel) { return is_near(corners, points_[pixel], reach); });
    }

    /// Where the terrain lies plain: the stretch of pixels like it that starts at its corners.
    PixelMask body(const PlainLook& look, CornerBits corners) const {
        const PixelMask like = pixels_like(look, corners);
        // Shrinking and growing again drops the single pixels of the rim that match by chance.
        const PixelMask frayed =
            dilated(mask_where(bounds_, [&](PixelPos p) { return like[p] == 0 && !outside(p); }));
        const PixelMask core =
            mask_where(bounds_, [&](PixelPos p) { return frayed[p] == 0 && !outside(p); });
        const PixelMask home = near(corners, GroundPoint::unit / 4);
        PixelMask found = flooded(
            mask_where(bounds_, [&](PixelPos p) { return core[p] != 0 && home[p] != 0; }), core);
        for (int ring = 0; ring < 2; ++ring) {
            const PixelMask grown = dilated(found);
            found = mask_where(
                bounds_, [&](PixelPos p) { return grown[p] != 0 && like[p] != 0 && !outside(p); });
        }
        // A flower or pebble that the plain tiles lack is an island in the body, and part of it.
        const PixelMask rest =
            mask_where(bounds_, [&](PixelPos p) { return found[p] == 0 && !outside(p); });
        const PixelMask tips = near(corners, GroundPoint::unit / 16);
        const PixelMask near_others = near(all_corners & ~corners, GroundPoint::unit / 4);
        const PixelMask beyond = flooded(
            mask_where(bounds_, [&](PixelPos p) { return rest[p] != 0 && near_others[p] != 0; }),
            rest);
        return mask_where(
            bounds_, [&](PixelPos p) { return !outside(p) && (beyond[p] == 0 || tips[p] != 0); });
    }

private:
    /// Artists mostly paint a transition over a copy of a plain tile; then the pixels can be
    /// compared in place. Otherwise only their colours can.
    PixelMask pixels_like(const PlainLook& look, CornerBits corners) const {
        const PixelMask home = near(corners, GroundPoint::unit / 8);
        const auto home_size = std::count(home.values().begin(), home.values().end(), 1);
        PixelMask by_colour =
            mask_where(bounds_, [&](PixelPos p) { return look.has_colour(picture_[p]); });
        const auto colour_size =
            std::count(by_colour.values().begin(), by_colour.values().end(), 1);
        for (const Image& plain : look.variants()) {
            PixelMask same = mask_where(bounds_, [&](PixelPos p) {
                return colour_distance(picture_[p], plain[p]) <= same_colour;
            });
            std::ptrdiff_t at_home = 0;
            for (const PixelPos pixel : bounds_) at_home += same[pixel] & home[pixel];
            const auto size = std::count(same.values().begin(), same.values().end(), 1);
            if (at_home * 16 >= home_size * 15 && size * 10 >= colour_size * 9) return same;
        }
        return by_colour;
    }

    const Image& picture_;
    PixelRect bounds_;
    PixelGrid<GroundPoint> points_;
};

bool overlaps(const PixelMask& a, const PixelMask& b) {
    for (const PixelPos pixel : a.bounds()) {
        if (a[pixel] != 0 && b[pixel] != 0) return true;
    }
    return false;
}

}  // namespace

PlainLook::PlainLook(Rank terrain, std::vector<Image> variants)
    : terrain_(terrain),
      variants_(std::move(variants)),
      mean_(mean_colour(variants_.front())),
      colours_(bin_index(colour_bins, 0, 0)) {
    const auto bin = [](int channel, int step) {
        return std::clamp(channel / 4 + step, 0, colour_bins - 1);
    };
    for (const Image& variant : variants_) {
        for (const Rgba c : variant.values()) {
            if (c.a < 128) continue;
            for (int step = 0; step < 27; ++step) {
                colours_[bin_index(bin(c.r, step % 3 - 1), bin(c.g, step / 3 % 3 - 1),
                                   bin(c.b, step / 9 - 1))] = true;
            }
        }
    }
}

bool PlainLook::has_colour(Rgba colour) const {
    if (mean_.a == 0) return colour.a == 0;
    return colour.a > 0 && colours_[bin_index(colour.r / 4, colour.g / 4, colour.b / 4)];
}

int PlainLook::distance_to(Rgba colour) const {
    constexpr std::size_t samples = 200;
    const auto pixels = picture().values();
    int nearest = colour_distance(colour, mean_);
    // An odd step meets every column of a tile whose width is a power of two.
    for (std::size_t i = 0; i < pixels.size() && nearest > 0; i += pixels.size() / samples | 1) {
        if (pixels[i].a != 0) nearest = std::min(nearest, colour_distance(colour, pixels[i]));
    }
    return nearest;
}

Patchwork segment_transition(Image picture, const PlainLook& a, const PlainLook& b,
                             CornerBits corners_of_a, const Footprint& footprint) {
    const Segmenter segmenter(picture, footprint);
    const CornerBits corners_of_b = all_corners & ~corners_of_a;
    const PixelMask body_a = segmenter.body(a, corners_of_a);
    const PixelMask body_b = segmenter.body(b, corners_of_b);
    // Cracked earth may have all the colours of the sand around it. Then it claims the whole tile,
    // and gets what the sand leaves.
    const bool a_greedy = overlaps(body_a, segmenter.near(corners_of_b, GroundPoint::unit / 8));
    const bool b_greedy = overlaps(body_b, segmenter.near(corners_of_a, GroundPoint::unit / 8));

    PixelGrid<std::int16_t> shows(picture.bounds(), Patchwork::rim);
    for (const PixelPos pixel : shows.bounds()) {
        if (segmenter.outside(pixel)) shows[pixel] = Patchwork::outside;
        if (body_a[pixel] == 0 && body_b[pixel] == 0) continue;
        bool is_a = body_a[pixel] != 0;
        if (is_a && body_b[pixel] != 0) {
            is_a = a_greedy != b_greedy
                       ? b_greedy
                       : 2 * share_of(corners_of_a, segmenter.point(pixel)) > GroundPoint::unit;
        }
        shows[pixel] = (is_a ? a : b).terrain();
    }
    return {std::move(picture), std::move(shows)};
}

}  // namespace libmap::tiling
