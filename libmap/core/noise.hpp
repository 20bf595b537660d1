#pragma once

#include <algorithm>
#include <cmath>

#include "libmap/core/hash.hpp"

namespace libmap {

// Only operations that IEEE 754 defines exactly, so the results are the same on every machine.

/// Rises smoothly from 0 at `low` to 1 at `high`.
constexpr double smooth_step(double low, double high, double value) {
    const double t = std::clamp((value - low) / (high - low), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

/// In [-1, 1), and unrelated to the value at any other point.
constexpr double white_noise(std::uint64_t seed, int x, int y) {
    return static_cast<double>(hash_position(seed, x, y) >> 11) * 0x1p-52 - 1;
}

/// In [-1, 1), with hills and hollows about one unit across. If `period` is set, the noise repeats
/// after that many units along both axes.
inline double value_noise(std::uint64_t seed, double x, double y, int period = 0) {
    const int left = static_cast<int>(std::floor(x));
    const int top = static_cast<int>(std::floor(y));
    const auto wrap = [period](int i) {
        return period == 0 || (i >= 0 && i < period) ? i : (i % period + period) % period;
    };
    const double across = smooth_step(0, 1, x - left);
    const auto row = [&](int j) {
        const double first = white_noise(seed, wrap(left), wrap(j));
        return first + (white_noise(seed, wrap(left + 1), wrap(j)) - first) * across;
    };
    const double upper = row(top);
    return upper + (row(top + 1) - upper) * smooth_step(0, 1, y - top);
}

}  // namespace libmap
