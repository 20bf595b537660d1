#include "libmap/image/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <vector>

namespace libmap {
namespace {
namespace portable {

void copy(TargetRows to, SourceRows from, Size size) {
    for (int y = 0; y < size.height; ++y) std::copy_n(from.row(y), size.width, to.row(y));
}

void blend(TargetRows onto, SourceRows from, Size size, int opacity) {
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Rgba top = from.row(y)[x];
            const unsigned alpha = div255(top.a * opacity);
            if (alpha == 0) continue;
            const auto mixed = [alpha](unsigned upper, unsigned lower) {
                return div255(upper * alpha + lower * (255 - alpha));
            };
            Rgba& under = onto.row(y)[x];
            under = {mixed(top.r, under.r), mixed(top.g, under.g), mixed(top.b, under.b),
                     mixed(255, under.a)};
        }
    }
}

Coverage coverage(SourceRows pixels, Size size) {
    unsigned any = 0;
    unsigned all = 255;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            any |= pixels.row(y)[x].a;
            all &= pixels.row(y)[x].a;
        }
        if (any != 0 && all != 255) return Coverage::partial;
    }
    return any == 0 ? Coverage::clear : Coverage::opaque;
}

void unpremultiply(Rgba* pixels, std::size_t count) {
    for (Rgba& pixel : std::span(pixels, count)) {
        if (pixel.a == 0 || pixel.a == 255) continue;
        const unsigned factor = (255U << 16) / pixel.a;
        const auto straight = [factor](unsigned channel) {
            return static_cast<std::uint8_t>(std::min((channel * factor + 0x8000) >> 16, 255U));
        };
        pixel = {straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a};
    }
}

void weigh_columns(TargetRows to, SourceRows from, Size size, const int* starts,
                   const std::int16_t* weights, int span) {
    for (const PixelPos at : PixelRect::of(size)) {
        const Rgba* const taps = from.row(at.y) + starts[at.x];
        const auto channel = [&](std::uint8_t Rgba::* which) {
            int total = 1 << 13;
            for (int tap = 0; tap < span; ++tap)
                total += taps[tap].*which * weights[at.x * span + tap];
            return static_cast<std::uint8_t>(total >> 14);
        };
        to.row(at.y)[at.x] = {channel(&Rgba::r), channel(&Rgba::g), channel(&Rgba::b),
                              channel(&Rgba::a)};
    }
}

void weigh_rows(Rgba* to, std::uint16_t* sums, SourceRows from, Size size,
                const std::int16_t* weights, bool add) {
    const int channels = 4 * size.width;
    if (!add) std::fill_n(sums, channels, 128);
    for (int y = 0; y < size.height; ++y) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(from.row(y));
        const std::int16_t weight = weights[y];
        for (int i = 0; i < channels; ++i) sums[i] += bytes[i] * weight;
    }
    if (to == nullptr) return;
    for (int i = 0; i < channels; ++i) reinterpret_cast<std::uint8_t*>(to)[i] = sums[i] >> 8;
}

void average_squares(TargetRows to, SourceRows from, Size size, int side) {
    // Two channels are summed in one word, with room for the carries between them.
    constexpr std::uint32_t every_other = 0x00FF00FF;
    const std::uint32_t area = side * side;
    const int shift = std::countr_zero(area);
    for (const PixelPos at : PixelRect::of(size)) {
        std::uint32_t even = area / 2 * 0x00010001;
        std::uint32_t odd = even;
        for (int y = at.y * side; y < (at.y + 1) * side; ++y) {
            for (const Rgba pixel : std::span(from.row(y) + at.x * side, side)) {
                even += std::bit_cast<std::uint32_t>(pixel) & every_other;
                odd += std::bit_cast<std::uint32_t>(pixel) >> 8 & every_other;
            }
        }
        to.row(at.y)[at.x] =
            std::bit_cast<Rgba>((even >> shift & every_other) | (odd >> shift & every_other) << 8);
    }
}

void pack_rgb(std::uint8_t* to, const Rgba* from, std::size_t count) {
    for (const Rgba pixel : std::span(from, count)) {
        *to++ = pixel.r;
        *to++ = pixel.g;
        *to++ = pixel.b;
    }
}

int paeth(int left, int up, int corner) {
    const int from_left = std::abs(up - corner);
    const int from_up = std::abs(left - corner);
    const int from_corner = std::abs(left + up - 2 * corner);
    if (from_left <= from_up && from_left <= from_corner) return left;
    return from_up <= from_corner ? up : corner;
}

void unfilter_rgba(TargetRows to, const std::uint8_t* from, Size size) {
    const std::size_t length = 4 * static_cast<std::size_t>(size.width);
    const std::vector<std::uint8_t> nothing(length);
    const std::uint8_t* above = nothing.data();
    for (int y = 0; y < size.height; ++y, from += 1 + length) {
        auto* const row = reinterpret_cast<std::uint8_t*>(to.row(y));
        unfilter_png_row(row, from, above, length);
        above = row;
    }
}

constexpr Kernels table{copy,       blend,           coverage, unpremultiply, weigh_columns,
                        weigh_rows, average_squares, pack_rgb, unfilter_rgba};

}  // namespace portable
}  // namespace

void unfilter_png_row(std::uint8_t* to, const std::uint8_t* from, const std::uint8_t* above,
                      std::size_t count) {
    const int filter = *from++;
    const auto undo = [&](auto predict) {
        constexpr std::size_t first = sizeof(Rgba);
        for (std::size_t i = 0; i < first; ++i) to[i] = from[i] + predict(0, above[i], 0);
        for (std::size_t i = first; i < count; ++i) {
            to[i] = from[i] + predict(to[i - first], above[i], above[i - first]);
        }
    };
    switch (filter) {
        case 1:
            return undo([](int left, int, int) { return left; });
        case 2:
            return undo([](int, int up, int) { return up; });
        case 3:
            return undo([](int left, int up, int) { return (left + up) / 2; });
        case 4:
            return undo(
                [](int left, int up, int corner) { return portable::paeth(left, up, corner); });
        default:
            std::copy_n(from, count, to);
    }
}

const Kernels& portable_kernels() { return portable::table; }

const Kernels& kernels() {
    static const Kernels& best = avx2_kernels() != nullptr ? *avx2_kernels() : portable_kernels();
    return best;
}

}  // namespace libmap
