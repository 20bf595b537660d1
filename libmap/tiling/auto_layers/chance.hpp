#pragma once

#include <cstdint>

#include "libmap/core/geometry.hpp"

// The editor's sources of chance. Both must give its numbers exactly.

namespace libmap::auto_layers {

/// A number from 0 to below `count` for a cell; 0 if `count` is 0.
inline int roll(std::int64_t seed, CellPos cell, int count) {
    const auto mixed = static_cast<std::int32_t>(seed + std::int64_t{374'761'393} * cell.x +
                                                 std::int64_t{668'265'263} * cell.y);
    // The editor is JavaScript, so the product is a double, and loses its lowest bits.
    const double product = (mixed ^ (mixed >> 13)) * 1'274'126'177.0;
    const auto wrapped = static_cast<std::int32_t>(static_cast<std::int64_t>(product));
    return count == 0 ? 0 : (wrapped ^ (wrapped >> 16)) % count;
}

/// Perlin's gradient noise, around 0. Each octave has twice the frequency and half the weight.
double perlin_noise(std::int64_t seed, double x, double y, int octaves);

}  // namespace libmap::auto_layers
