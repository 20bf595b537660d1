#pragma once

#include <cstdint>
#include <string_view>

namespace libmap {

// Every result here is the same on every machine and in every release: files depend on them.

/// Scrambles the bits of a number (the SplitMix64 finaliser).
constexpr std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL;
    return value ^ (value >> 31);
}

/// A random-looking number that depends only on the seed and the position.
constexpr std::uint64_t hash_position(std::uint64_t seed, int x, int y) {
    const auto position =
        std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
    return mix(mix(seed + 0x9E3779B97F4A7C15ULL) ^ position);
}

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::string_view bytes);

/// Seeded random numbers. The standard distributions differ between libraries; these do not.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(mix(seed)) {}

    constexpr std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15ULL); }
    /// In [0, bound); `bound` is positive.
    constexpr int below(int bound) {
        return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(bound) >> 32);
    }
    /// In [low, high].
    constexpr int between(int low, int high) { return low + below(high - low + 1); }
    /// In [0, 1).
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    constexpr bool chance(double probability) { return fraction() < probability; }

private:
    std::uint64_t state_;
};

}  // namespace libmap
