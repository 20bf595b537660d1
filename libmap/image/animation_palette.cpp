#include "libmap/image/animation_palette.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace libmap {
namespace {

std::size_t palette_bin(Rgba colour) {
    return static_cast<std::size_t>(colour.r >> 2 << 12 | colour.g >> 2 << 6 | colour.b >> 2);
}

/// A bin's level of red, green or blue, from 0 to 255.
int bin_level(std::size_t bin, int channel) {
    return static_cast<int>(bin >> (12 - 6 * channel) & 63) * 255 / 63;
}

struct WeightedBin {
    std::size_t bin;
    double weight;
};

/// Some of the sampled colours, which become one of the palette's.
struct ColourBox {
    std::span<WeightedBin> bins;
    std::array<double, 3> mean{};
    int widest = 0;     ///< The channel in which they differ most…
    double spread = 0;  ///< …and the weighted sum of their squared differences in it.

    explicit ColourBox(std::span<WeightedBin> members) : bins(members) {
        double total = 0;
        for (const auto [bin, weight] : bins) total += weight;
        for (int channel = 0; channel < 3; ++channel) {
            double& middle = mean[channel];
            for (const auto [bin, weight] : bins) middle += weight * bin_level(bin, channel);
            middle /= total;
            double squares = 0;
            for (const auto [bin, weight] : bins) {
                const double off = bin_level(bin, channel) - middle;
                squares += weight * off * off;
            }
            if (squares <= spread) continue;
            spread = squares;
            widest = channel;
        }
    }
};

}  // namespace

void AnimationPalette::add_sample(const Image& image) {
    for (const Rgba pixel : image.values()) ++counts_[palette_bin(pixel)];
}

void AnimationPalette::choose(std::size_t most) {
    std::vector<WeightedBin> bins;
    for (std::size_t bin = 0; bin < bin_count; ++bin) {
        // The root, or a field of grass would leave no colour for a small figure.
        if (counts_[bin] > 0) bins.push_back({bin, std::sqrt(counts_[bin])});
    }
    std::vector<ColourBox> boxes{ColourBox(bins)};
    while (boxes.size() < most) {
        ColourBox& box = *std::max_element(
            boxes.begin(), boxes.end(),
            [](const ColourBox& a, const ColourBox& b) { return a.spread < b.spread; });
        if (box.spread < 1) break;
        const auto members = box.bins;
        const auto upper = std::stable_partition(members.begin(), members.end(), [&](auto member) {
            return bin_level(member.bin, box.widest) < box.mean[box.widest];
        });
        box = ColourBox({members.begin(), upper});
        boxes.emplace_back(std::span(upper, members.end()));
    }
    for (const ColourBox& box : boxes) {
        const auto level = [&](int c) {
            return static_cast<std::uint8_t>(std::lround(box.mean[c]));
        };
        colours_.push_back({level(0), level(1), level(2), 255});
    }
}

std::uint8_t AnimationPalette::index_of(Rgba colour) {
    const std::size_t bin = palette_bin(colour);
    std::int16_t& nearest = nearest_[bin];
    if (nearest >= 0) return static_cast<std::uint8_t>(nearest);
    int least = std::numeric_limits<int>::max();
    for (std::size_t index = 0; index < colours_.size(); ++index) {
        const int red = colours_[index].r - bin_level(bin, 0);
        const int green = colours_[index].g - bin_level(bin, 1);
        const int blue = colours_[index].b - bin_level(bin, 2);
        const int distance = red * red + green * green + blue * blue;
        if (distance >= least) continue;
        least = distance;
        nearest = static_cast<std::int16_t>(index);
    }
    return static_cast<std::uint8_t>(nearest);
}

}  // namespace libmap
