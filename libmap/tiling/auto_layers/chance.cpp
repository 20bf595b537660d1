#include "libmap/tiling/auto_layers/chance.hpp"

#include <cmath>

#include "libmap/tiling/auto_layers/gradients.hpp"

namespace libmap::auto_layers {
namespace {

double noise_octave(std::int64_t seed, double x, double y) {
    const auto slope = [&](std::int64_t column, std::int64_t row) {
        constexpr int period = 50;
        const auto key = static_cast<std::uint32_t>(1013 * seed + 1619 * (column % period) +
                                                    31337 * (row % period));
        const std::size_t index = (key ^ (key >> 8)) & 255;
        return (gradients[2 * index] * (x - static_cast<double>(column)) +
                gradients[2 * index + 1] * (y - static_cast<double>(row))) *
               2.12;
    };
    const auto blend = [](double a, double b, double t) {
        return a + (b - a) * (t * t * t * (t * (t * 6 - 15) + 10));
    };
    const auto left = static_cast<std::int64_t>(std::floor(x));
    const auto top = static_cast<std::int64_t>(std::floor(y));
    const double across = x - std::floor(x);
    return blend(blend(slope(left, top), slope(left + 1, top), across),
                 blend(slope(left, top + 1), slope(left + 1, top + 1), across), y - std::floor(y));
}

}  // namespace

double perlin_noise(std::int64_t seed, double x, double y, int octaves) {
    double sum = 0;
    double frequency = 1;
    for (int octave = 0; octave < octaves; ++octave, frequency *= 2)
        sum += noise_octave(seed + octave, x * frequency, y * frequency) / frequency;
    return sum;
}

}  // namespace libmap::auto_layers
