#include "libmap/tiling/compose/patchwork.hpp"

#include <algorithm>
#include <cstdlib>

namespace libmap::tiling {

CornerBits corners_with(const WangId& id, Rank terrain) {
    CornerBits corners = 0;
    for (const int corner : corner_sides) corners |= id[corner] == terrain ? corner_bit(corner) : 0;
    return corners;
}

WangId pair_id(Rank top, Rank ground, CornerBits corners) {
    WangId id{};
    for (const int corner : corner_sides)
        id[corner] = (corners & corner_bit(corner)) != 0 ? top : ground;
    return id;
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
      diamond_(!has_square_tiles(projection.orientation)) {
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
    const auto [width, height] = tile.shows.bounds().size();
    // A frame around the picture spares the sweeps all checks.
    PixelGrid<int> distances(tile.shows.bounds().grown(1), far);
    int last_shows = Patchwork::rim;
    bool last_wanted = wanted(last_shows);
    for (const PixelPos pixel : tile.shows.bounds()) {
        if (tile.shows[pixel] != last_shows) last_wanted = wanted(last_shows = tile.shows[pixel]);
        if (last_wanted) distances[pixel] = 0;
    }
    // A chamfer transform: one sweep down and one up. A diamond is foreshortened by half.
    const int down = footprint.diamond() ? 2 * pixel_step : pixel_step;
    const int slant = footprint.diamond() ? 11 : 7;
    for (const int way : {1, -1}) {
        for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way) {
            int* row = &distances[{0, y}];
            const int* before = &distances[{0, y - way}];
            int nearest = far;
            for (int x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way) {
                const int across_rows =
                    std::min(before[x] + down, std::min(before[x - 1], before[x + 1]) + slant);
                row[x] = nearest = std::min(nearest + pixel_step, std::min(row[x], across_rows));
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
