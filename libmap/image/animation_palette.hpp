#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libmap/image/image.hpp"

namespace libmap {

/// A few colours that stand for all those of some pictures, found by splitting their range.
class AnimationPalette {
public:
    void add_sample(const Image& image);
    /// Call once, after the last sample. `most` is at most 256.
    void choose(std::size_t most);

    std::span<const Rgba> colours() const { return colours_; }
    /// The nearest of the chosen colours. Alpha is ignored.
    std::uint8_t index_of(Rgba colour);

private:
    static constexpr std::size_t bin_count = 1 << 18;  ///< Six bits of each channel.

    std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(bin_count);
    std::vector<std::int16_t> nearest_ = std::vector<std::int16_t>(bin_count, -1);
    std::vector<Rgba> colours_;
};

}  // namespace libmap
