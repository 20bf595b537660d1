#pragma once

#include <cstddef>
#include <cstdint>

#include "libmap/image/image.hpp"

namespace libmap {

/// The top left of a rectangle of pixels that something else owns.
template <class Pixel>
struct PixelRows {
    Pixel* first = nullptr;
    std::ptrdiff_t stride = 0;  ///< Pixels from one row to the next.

    Pixel* row(int y) const { return first + y * stride; }
    PixelRows from(PixelPos corner) const { return {row(corner.y) + corner.x, stride}; }
    operator PixelRows<const Pixel>() const { return {first, stride}; }
};

using TargetRows = PixelRows<Rgba>;
using SourceRows = PixelRows<const Rgba>;

inline TargetRows rows_of(Image& image) { return {image.values().data(), image.bounds().width}; }
inline SourceRows rows_of(const Image& image) {
    return {image.values().data(), image.bounds().width};
}

enum class Coverage : std::uint8_t { clear, partial, opaque };

/// `value / 255`, rounded, for a value of up to 255 × 255.
constexpr std::uint8_t div255(unsigned value) {
    return static_cast<std::uint8_t>((value + 128) * 257 >> 16);
}

/// The inner loops of decoding, drawing and encoding. Every version gives the same bytes.
struct Kernels {
    void (*copy)(TargetRows to, SourceRows from, Size size);
    /// Lays straight pixels over premultiplied ones. `opacity` is at most 255.
    void (*blend)(TargetRows onto, SourceRows from, Size size, int opacity);
    Coverage (*coverage)(SourceRows pixels, Size size);
    void (*unpremultiply)(Rgba* pixels, std::size_t count);

    /// In each row, makes pixel `i` from the `span` pixels that start at `starts[i]`. Its weights
    /// are the `i`th `span` of `weights` and total 16,384. `size` is that of the result, and its
    /// width is a multiple of four.
    void (*weigh_columns)(TargetRows to, SourceRows from, Size size, const int* starts,
                          const std::int16_t* weights, int span);
    /// Sums the rows, each times its weight; with `add`, on top of `sums`. The weights of a whole
    /// sum total 256. It is rounded into `to`, or if that is null, kept in `sums` for the next
    /// call. The rows, and `sums` with four numbers a pixel, have room for a multiple of eight
    /// pixels.
    void (*weigh_rows)(Rgba* to, std::uint16_t* sums, SourceRows from, Size size,
                       const std::int16_t* weights, bool add);

    /// Makes each of `size` pixels the rounded average of a square whose `side` is 2, 4 or 8.
    void (*average_squares)(TargetRows to, SourceRows from, Size size, int side);

    /// Drops the alpha channel.
    void (*pack_rgb)(std::uint8_t* to, const Rgba* from, std::size_t count);
    /// Undoes the filters of a whole PNG of 8-bit RGBA. Each row of `from` starts with its filter's
    /// number, which is at most 4.
    void (*unfilter_rgba)(TargetRows to, const std::uint8_t* from, Size size);
};

/// Undoes the filter of one such row of `count` bytes.
void unfilter_png_row(std::uint8_t* to, const std::uint8_t* from, const std::uint8_t* above,
                      std::size_t count);

const Kernels& portable_kernels();
/// Null unless both this build and this processor have AVX2.
const Kernels* avx2_kernels();
/// The fastest that this processor can run.
const Kernels& kernels();

}  // namespace libmap
