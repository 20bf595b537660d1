// A PNG pixel is predicted from the one to its left, so a row cannot be done in parallel. Eight
// rows can: each lane takes one, a pixel behind the row above it.

#include "libmap/image/avx2.hpp"

#ifdef TILEWRIGHT_AVX2

#include <vector>

namespace libmap::avx2 {
namespace {

constexpr int lanes = 8;

[[gnu::target("avx2"), gnu::always_inline]] inline void transpose(Vector (&square)[lanes]) {
    Vector halves[lanes];
#pragma GCC unroll 2
    for (int i = 0; i < lanes; i += 4) {
        const Vector a = _mm256_unpacklo_epi32(square[i], square[i + 1]);
        const Vector b = _mm256_unpackhi_epi32(square[i], square[i + 1]);
        const Vector c = _mm256_unpacklo_epi32(square[i + 2], square[i + 3]);
        const Vector d = _mm256_unpackhi_epi32(square[i + 2], square[i + 3]);
        halves[i] = _mm256_unpacklo_epi64(a, c);
        halves[i + 1] = _mm256_unpackhi_epi64(a, c);
        halves[i + 2] = _mm256_unpacklo_epi64(b, d);
        halves[i + 3] = _mm256_unpackhi_epi64(b, d);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
        square[i] = _mm256_permute2x128_si256(halves[i], halves[i + 4], 0x20);
        square[i + 4] = _mm256_permute2x128_si256(halves[i], halves[i + 4], 0x31);
    }
}

[[gnu::target("avx2")]] inline Vector at_least(Vector a, Vector b) {
    return _mm256_cmpeq_epi8(_mm256_max_epu8(a, b), a);
}

/// The Paeth predictor, without leaving bytes. With all three mirrored so that `up` is at least
/// `corner`, by `rise`, it goes by where `left` lies: from `corner - rise / 2` to `up` it gives
/// `up`, from there down to `corner - 2 × rise` it gives `corner`, and beyond both `left`.
[[gnu::target("avx2")]] inline Vector paeth(Vector left, Vector up, Vector corner) {
    const Vector mirror = at_least(corner, up);
    const Vector high = _mm256_xor_si256(up, mirror);
    const Vector base = _mm256_xor_si256(corner, mirror);
    const Vector place = _mm256_xor_si256(left, mirror);
    const Vector rise = _mm256_sub_epi8(high, base);
    const Vector half = _mm256_and_si256(_mm256_srli_epi16(rise, 1), _mm256_set1_epi8(127));
    const Vector lowest =
        _mm256_subs_epu8(_mm256_subs_epu8(base, rise), _mm256_subs_epu8(rise, _mm256_set1_epi8(1)));
    const Vector left_loses = _mm256_andnot_si256(at_least(place, high), at_least(place, lowest));
    const Vector other =
        _mm256_blendv_epi8(corner, up, at_least(place, _mm256_subs_epu8(base, half)));
    return _mm256_blendv_epi8(left, other, left_loses);
}

/// `filters` holds each lane's filter number in all four bytes.
[[gnu::target("avx2")]] inline Vector predict(Vector filters, Vector left, Vector up,
                                              Vector corner) {
    const Vector odd = _mm256_and_si256(_mm256_xor_si256(left, up), _mm256_set1_epi8(1));
    const Vector by_filter[] = {left, up, _mm256_sub_epi8(_mm256_avg_epu8(left, up), odd),
                                paeth(left, up, corner)};
    Vector chosen = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (char filter = 1; filter <= 4; ++filter) {
        const Vector wanted = _mm256_cmpeq_epi8(filters, _mm256_set1_epi8(filter));
        chosen = _mm256_or_si256(chosen, _mm256_and_si256(by_filter[filter - 1], wanted));
    }
    return chosen;
}

/// Selects those of the eight pixels from `x` on that a row has.
[[gnu::target("avx2")]] inline Vector within_row(int x, int width) {
    return _mm256_andnot_si256(first_pixels(-x), first_pixels(width - x));
}

[[gnu::target("avx2")]] void unfilter_eight(TargetRows to, const std::uint8_t* from,
                                            const Rgba* above, int width) {
    const std::ptrdiff_t stride = 1 + 4 * std::ptrdiff_t{width};
    int numbers[lanes];
    for (int lane = 0; lane < lanes; ++lane) numbers[lane] = from[lane * stride] * 0x01010101;
    const Vector filters = load(numbers);
    const Vector lane_above = _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6);

    // Before its row starts a lane reads zeros, so it holds the zeros that PNG puts left of a row.
    Vector left = _mm256_setzero_si256();
    Vector corner = left;
    for (int x = 0; x < width + lanes - 1; x += lanes) {
        const bool inside = x > 0 && x + lanes <= width;  // Masks are slow on some processors.
        Vector square[lanes];
#pragma GCC unroll 8
        for (int lane = 0; lane < lanes; ++lane) {
            const std::uint8_t* const at = from + (lane * stride + 1 + 4 * (x - lane));
            square[lane] = inside ? load(at) : load(at, within_row(x - lane, width));
        }
        int top[lanes] = {};
        if (x < width) store(top, load(above + x, first_pixels(width - x)));
        transpose(square);
#pragma GCC unroll 8
        for (int step = 0; step < lanes; ++step) {
            const Vector up = _mm256_blend_epi32(_mm256_permutevar8x32_epi32(left, lane_above),
                                                 _mm256_set1_epi32(top[step]), 1);
            square[step] = left = _mm256_add_epi8(square[step], predict(filters, left, up, corner));
            corner = up;
        }
        transpose(square);
#pragma GCC unroll 8
        for (int lane = 0; lane < lanes; ++lane) {
            Rgba* const at = to.row(lane) + (x - lane);
            inside ? store(at, square[lane]) : store(at, within_row(x - lane, width), square[lane]);
        }
    }
}

}  // namespace

void unfilter_rgba(TargetRows to, const std::uint8_t* from, Size size) {
    const std::size_t length = 4 * static_cast<std::size_t>(size.width);
    const std::vector<Rgba> nothing(size.width);
    for (int y = 0; y < size.height;) {
        const Rgba* above = y == 0 ? nothing.data() : to.row(y - 1);
        const std::uint8_t* row = from + y * (1 + length);
        const bool looks_left = row[0] != 0 && row[0] != 2;
        if (looks_left && y + lanes <= size.height) {
            unfilter_eight(to.from({0, y}), row, above, size.width);
            y += lanes;
        } else {
            unfilter_png_row(reinterpret_cast<std::uint8_t*>(to.row(y++)), row,
                             reinterpret_cast<const std::uint8_t*>(above), length);
        }
    }
}

}  // namespace libmap::avx2

#endif
