#pragma once

#include "libmap/core/hash.hpp"
#include "libmap/image/codec.hpp"
#include "tests/support/support.hpp"

namespace test {

/// Random pixels, in runs that are clear, opaque or neither.
inline libmap::Image noise(libmap::Size size, std::uint64_t seed) {
    libmap::Random random(seed);
    libmap::Image image(libmap::PixelRect::of(size));
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    int kind = 0;
    for (libmap::Rgba& pixel : image.values()) {
        if (random.below(12) == 0) kind = random.below(3);
        pixel = {byte(), byte(), byte(), byte()};
        if (kind != 0) pixel.a = kind == 1 ? 0 : 255;
    }
    return image;
}

inline std::string decoding_error(std::string_view bytes) {
    return error_of([&] { libmap::decode_image(bytes, "art"); });
}

inline bool mentions(const std::string& message, std::string_view part) {
    return message.find(part) != std::string::npos;
}

}  // namespace test
