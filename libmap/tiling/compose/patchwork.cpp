#include "libmap/tiling/compose/patchwork.hpp"

#include <algorithm>
#include <cstdlib>

namespace libmap::tiling {

CornerBits corners_with(const WangId& id, Rank terrain) {
    CornerBits corners = 0;
    for (const int corner : corner_sides) corners |= id[corner] == terrain ? corner_bit(corner) : 0;
    return corners;
}

int share_of(CornerBits corners, GroundPoint point) {
    constexpr int unit = GroundPoint::unit;
    int share = 0;
    for (const int corner : corner_sides) {
        if ((corners & corner_bit(corner)) == 0) continue;
        const GroundPoint at = GroundPoint::of_corner(corner);
        share += (unit - std::abs(std::clamp(point.u, 0, unit) - at.u)) *
                 (unit - std::abs(std::clamp(point.v, 0, unit) - at.v));
    }
    return share / unit;
}

Footprint::Footprint(const Tileset& tileset, const Projection& projection)
    : picture_(PixelRect::of(tileset.tile_size)),
      box_(picture_),
      diamond_(projection.orientation != Orientation::orthogonal) {
    if (!diamond_ || tileset.scale_to_grid) return;
    // A picture stands on the bottom left of its tile's box.
    const Size ground = projection.tile;
    const PixelRect box{-tileset.offset.x, picture_.height - ground.height - tileset.offset.y,
                        ground.width, ground.height};
    if (intersect(box, picture_).area() * 2 > box.area()) box_ = box;
}

GroundPoint Footprint::point_at(PixelPos pixel) const {
    constexpr int half = GroundPoint::unit / 2;
    const int across = (2 * (pixel.x - box_.x) + 1) * half / box_.width;
    const int down = (2 * (pixel.y - box_.y) + 1) * half / box_.height;
    return diamond_ ? GroundPoint{down + across - half, down - across + half}
                    : GroundPoint{across, down};
}

PixelPos Footprint::pixels_of(GroundPoint move) const {
    constexpr int unit = GroundPoint::unit;
    if (!diamond_) return {move.u * box_.width / unit, move.v * box_.height / unit};
    return {(move.u - move.v) * box_.width / (2 * unit),
            (move.u + move.v) * box_.height / (2 * unit)};
}

PixelGrid<int> distances_to(const Patchwork& tile, const Footprint& footprint,
                            const std::function<bool(int shows)>& wanted) {
    constexpr int far = 1 << 20;
    const PixelRect bounds = tile.shows.bounds();
    PixelGrid<int> distances(bounds, far);
    for (const PixelPos pixel : bounds) {
        if (wanted(tile.shows[pixel])) distances[pixel] = 0;
    }
    // A chamfer transform: one sweep down and one up. A diamond is foreshortened by half.
    const int down = footprint.diamond() ? 2 * pixel_step : pixel_step;
    const int slant = footprint.diamond() ? 11 : 7;
    const std::array<std::pair<PixelPos, int>, 4> steps{
        {{{1, 0}, pixel_step}, {{-1, 1}, slant}, {{0, 1}, down}, {{1, 1}, slant}}};
    const PixelPos last{bounds.width - 1, bounds.height - 1};
    for (const bool downward : {true, false}) {
        for (const PixelPos index : bounds) {
            const PixelPos pixel = downward ? index : last - index;
            for (const auto& [step, length] : steps) {
                const int through =
                    distances.value_or(downward ? pixel - step : pixel + step, far) + length;
                distances[pixel] = std::min(distances[pixel], through);
            }
        }
    }
    return distances;
}

int colour_distance(Rgba a, Rgba b) {
    const auto channel = [&](int x, int y) { return std::abs(x * a.a - y * b.a); };
    return (channel(a.r, b.r) + channel(a.g, b.g) + channel(a.b, b.b)) / 255 + std::abs(a.a - b.a);
}

Rgba mean_colour(const Image& image) {
    ColourSum sum;
    std::int64_t count = 0;
    for (const Rgba colour : image.values()) {
        sum.add(colour, 1);
        count += colour.a != 0 ? 1 : 0;
    }
    return sum.divided_by(count);
}

void ColourSum::add(Rgba colour, std::int64_t weight) {
    weight *= colour.a;
    r += colour.r * weight;
    g += colour.g * weight;
    b += colour.b * weight;
    a += weight;
}

Rgba ColourSum::divided_by(std::int64_t weight) const {
    if (weight <= 0 || 2 * a < weight) return {};
    const auto rounded = [](std::int64_t sum, std::int64_t by) {
        return static_cast<std::uint8_t>(
            std::clamp<std::int64_t>((2 * sum + by) / (2 * by), 0, 255));
    };
    return {rounded(r, a), rounded(g, a), rounded(b, a), rounded(a, weight)};
}

}  // namespace libmap::tiling
