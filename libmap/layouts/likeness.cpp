#include "libmap/layouts/likeness.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace libmap::layouts {
namespace {

using tiling::GroundPoint;

/// Below this alpha a pixel is clear, or a mere shadow.
constexpr int least_solid = 96;

/// The pixels of a square on the ground; at least the one that is nearest to its centre.
Pixels pixels_around(const tiling::PixelGrid<GroundPoint>& points, GroundPoint centre, int side) {
    Pixels pixels;
    std::pair<int, PixelPos> nearest{std::numeric_limits<int>::max(), {}};
    for (const PixelPos pixel : points.bounds()) {
        const GroundPoint point = points[pixel];
        const int away = std::max(std::abs(point.u - centre.u), std::abs(point.v - centre.v));
        if (2 * away <= side) pixels.push_back(pixel);
        if (away < nearest.first) nearest = {away, pixel};
    }
    return pixels.empty() ? Pixels{nearest.second} : pixels;
}

Texture texture_of(const Image& tile, const Pixels& pixels) {
    Texture texture{};
    const std::size_t count = pixels.size();
    std::vector<int> values(count);
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (std::size_t i = 0; i < count; ++i) {
            const auto [r, g, b, a] = tile[pixels[i]];
            // Light and shade change a terrain's brightness more than its hue.
            const std::array all{r + 2 * g + b, 6 * (r - g), 6 * (b - g), 4 * 255};
            values[i] = all[channel] * a / 255;
        }
        std::sort(values.begin(), values.end());
        for (std::size_t quarter = 0; quarter < 4; ++quarter) {
            const std::size_t first = count * quarter / 4;
            const std::size_t last = std::max(count * (quarter + 1) / 4, first + 1);
            std::int64_t sum = 0;
            for (std::size_t i = first; i < last; ++i) sum += values[i];
            texture[channel * 4 + quarter] =
                static_cast<int>(sum / static_cast<std::int64_t>(last - first));
        }
    }
    return texture;
}

int texture_distance(const Texture& a, const Texture& b) {
    int total = 0;
    for (std::size_t i = 0; i < a.size(); ++i) total += std::abs(a[i] - b[i]);
    return total;
}

/// Five bits of each channel.
std::size_t colour_bin(Rgba colour) {
    if (colour.a == 0) return std::size_t{1} << 15;
    return std::size_t{colour.r} / 8 << 10 | std::size_t{colour.g} / 8 << 5 | colour.b / 8U;
}

}  // namespace

Spots::Spots(const tiling::Footprint& footprint) {
    constexpr int unit = GroundPoint::unit;
    constexpr std::array<PixelPos, 9> halves{
        {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}, {1, 1}}};
    tiling::PixelGrid<GroundPoint> points(footprint.picture());
    for (const PixelPos pixel : points.bounds()) points[pixel] = footprint.point_at(pixel);
    for (int size = 0; size < sizes; ++size) {
        const int side = size == 0 ? unit / 8 : unit / 4;
        const auto square = [&](PixelPos step, int steps) {
            return pixels_around(points,
                                 {side / 2 + (unit - side) * step.x / steps,
                                  side / 2 + (unit - side) * step.y / steps},
                                 side);
        };
        for (std::size_t spot = 0; spot < halves.size(); ++spot)
            at[size][spot] = square(halves[spot], 2);
        for (const PixelPos step : PixelRect{0, 0, 7, 7}) windows[size].push_back(square(step, 6));
    }
}

Sample::Sample(const Image& picture, const Spots& spots, int spot) : tile(&picture) {
    for (int size = 0; size < Spots::sizes; ++size) {
        pixels[size] = &spots.at[size][spot];
        textures[size] = texture_of(picture, *pixels[size]);
    }
}

Exemplar::Exemplar(const Image& plain, const Spots& spots, bool crossing)
    : plain_(&plain), colours_(colour_bin({}) + 1) {
    for (int size = 0; size < Spots::sizes; ++size) {
        const auto& at = spots.at[size];
        const std::vector arms{at[tiling::top], at[tiling::right], at[tiling::bottom],
                               at[tiling::left], at[Spots::middle]};
        for (const Pixels& window : crossing ? arms : spots.windows[size]) {
            windows_[size].push_back(texture_of(plain, window));
            for (const PixelPos pixel : window) colours_[colour_bin(plain[pixel])] = true;
        }
    }
}

/// Three kinds of evidence add up: a part of the plain tile has this texture, the plain tile has
/// these colours, and it has them in the same places, as when a rim was painted over a copy of it.
int Exemplar::unlikeness(const Sample& sample) const {
    constexpr int all_strange = 450;
    constexpr int all_moved = 250;
    int total = 0;
    for (int size = 0; size < Spots::sizes; ++size) {
        int nearest = std::numeric_limits<int>::max();
        for (const Texture& window : windows_[size])
            nearest = std::min(nearest, texture_distance(sample.textures[size], window));
        std::int64_t strange = 0;
        std::int64_t moved = 0;
        for (const PixelPos pixel : *sample.pixels[size]) {
            const Rgba colour = (*sample.tile)[pixel];
            strange += colours_[colour_bin(colour)] ? 0 : 1;
            moved += tiling::colour_distance(colour, (*plain_)[pixel]) > same_colour ? 1 : 0;
        }
        total += nearest + static_cast<int>((strange * all_strange + moved * all_moved) /
                                            std::ssize(*sample.pixels[size]));
    }
    return total / Spots::sizes;
}

/// The hole in an inner corner is often small, so half of it being clear is enough.
int unlikeness_to_clear(const Sample& sample) {
    int solid = 0;
    for (const Pixels* pixels : sample.pixels) {
        const auto count = std::count_if(pixels->begin(), pixels->end(), [&](PixelPos pixel) {
            return (*sample.tile)[pixel].a >= least_solid;
        });
        solid += static_cast<int>(count * foreign / std::ssize(*pixels) / Spots::sizes);
    }
    return solid * solid / foreign * 3 / 2;
}

}  // namespace libmap::layouts
