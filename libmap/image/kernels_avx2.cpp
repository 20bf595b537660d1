#include "libmap/image/avx2.hpp"

#ifdef TILEWRIGHT_AVX2

#include <algorithm>
#include <bit>
#include <cstring>

namespace libmap {
namespace avx2 {
namespace {

[[gnu::target("avx2")]] inline Vector alpha_bits() { return _mm256_set1_epi32(~0xFFFFFF); }

[[gnu::target("avx2")]] inline Vector divided_by_255(Vector words) {
    return _mm256_mulhi_epu16(_mm256_add_epi16(words, _mm256_set1_epi16(128)),
                              _mm256_set1_epi16(257));
}

[[gnu::target("avx2")]] void copy(TargetRows to, SourceRows from, Size size) {
    const int whole = size.width & ~7;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < whole; x += 8) store(to.row(y) + x, load(from.row(y) + x));
    }
    if (whole == size.width) return;
    const Vector rest = first_pixels(size.width - whole);
    for (int y = 0; y < size.height; ++y) {
        store(to.row(y) + whole, rest, load(from.row(y) + whole, rest));
    }
}

/// Eight pixels of `top` over those of `under`.
[[gnu::target("avx2")]] inline Vector over(Vector top, Vector under, int opacity) {
    Vector alpha = _mm256_srli_epi32(top, 24);
    if (opacity != 255)
        alpha = divided_by_255(_mm256_mullo_epi16(alpha, _mm256_set1_epi32(opacity)));
    // Each channel is paired with the one under it, and so are the weights alpha and 255 - alpha.
    // The multiplication wants signed channels, so they are lowered by 128, and the sum is raised.
    const Vector weights = _mm256_xor_si256(
        _mm256_shuffle_epi8(alpha, _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C, 0,
                                                     0x04040404, 0x08080808, 0x0C0C0C0C)),
        _mm256_set1_epi16(~0xFF));
    const Vector sign = _mm256_set1_epi8(-128);
    top = _mm256_xor_si256(_mm256_or_si256(top, alpha_bits()), sign);
    under = _mm256_xor_si256(under, sign);
    const Vector low = _mm256_maddubs_epi16(_mm256_unpacklo_epi32(weights, weights),
                                            _mm256_unpacklo_epi8(top, under));
    const Vector high = _mm256_maddubs_epi16(_mm256_unpackhi_epi32(weights, weights),
                                             _mm256_unpackhi_epi8(top, under));
    const Vector raise = _mm256_set1_epi16(128 * 255);
    return _mm256_packus_epi16(divided_by_255(_mm256_add_epi16(low, raise)),
                               divided_by_255(_mm256_add_epi16(high, raise)));
}

[[gnu::target("avx2")]] void blend(TargetRows onto, SourceRows from, Size size, int opacity) {
    const int whole = size.width & ~7;
    const Vector rest = first_pixels(size.width - whole);
    // A tile's rows lie far apart in its sheet, so the processor does not see the next one coming.
    for (int y = 1; y < size.height && size.width <= 64; ++y) {
        for (int x = 0; x < size.width; x += 16) __builtin_prefetch(from.row(y) + x);
    }
    for (int y = 0; y < size.height; ++y) {
        Rgba* under = onto.row(y);
        const Rgba* top = from.row(y);
        for (int x = 0; x < whole; x += 8) {
            const Vector eight = load(top + x);
            if (_mm256_testz_si256(eight, alpha_bits()) != 0) continue;
            store(under + x, over(eight, load(under + x), opacity));
        }
        if (whole == size.width) continue;
        store(under + whole, rest,
              over(load(top + whole, rest), load(under + whole, rest), opacity));
    }
}

[[gnu::target("avx2")]] Coverage coverage(SourceRows pixels, Size size) {
    const int whole = size.width & ~7;
    const Vector rest = first_pixels(size.width - whole);
    Vector any = _mm256_setzero_si256();
    Vector all = alpha_bits();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < whole; x += 8) {
            const Vector eight = load(pixels.row(y) + x);
            any = _mm256_or_si256(any, eight);
            all = _mm256_and_si256(all, eight);
        }
        if (whole == size.width) continue;
        const Vector last = load(pixels.row(y) + whole, rest);
        any = _mm256_or_si256(any, last);
        all = _mm256_andnot_si256(_mm256_andnot_si256(last, rest), all);
    }
    if (_mm256_testz_si256(any, alpha_bits()) != 0) return Coverage::clear;
    return _mm256_testc_si256(all, alpha_bits()) != 0 ? Coverage::opaque : Coverage::partial;
}

[[gnu::target("avx2")]] void unpremultiply(Rgba* pixels, std::size_t count) {
    const auto slowly = portable_kernels().unpremultiply;
    for (; count >= 8; count -= 8, pixels += 8) {
        // Pixels that are clear or opaque stay as they are: their alpha is its own sign, spread.
        const Vector eight = load(pixels);
        const Vector between = _mm256_xor_si256(eight, _mm256_srai_epi32(eight, 31));
        if (_mm256_testz_si256(between, alpha_bits()) == 0) slowly(pixels, 8);
    }
    slowly(pixels, count);
}

/// Up to `2 × Pairs` rows. As in `over`, two rows are multiplied at once, with lowered channels.
template <int Pairs>
[[gnu::target("avx2")]] void weigh_row_pairs(std::uint16_t* sums, SourceRows from, Size size,
                                             const std::int16_t* weights, bool add) {
    const Rgba* rows[Pairs][2];
    Vector pair_weights[Pairs];
    int total = 0;
    for (int pair = 0; pair < Pairs; ++pair) {
        const int y = 2 * pair;
        int first = weights[y];
        int second = y + 1 < size.height ? weights[y + 1] : 0;
        total += first + second;
        rows[pair][0] = from.row(first == 0 && second != 0 ? y + 1 : y);
        rows[pair][1] = second == 0 ? rows[pair][0] : from.row(y + 1);
        if (rows[pair][0] == rows[pair][1]) {
            // A row by itself may weigh 256, which a byte cannot hold, so it is taken twice.
            const int whole = first + second;
            first = whole / 2;
            second = whole - first;
        }
        pair_weights[pair] = _mm256_set1_epi16(static_cast<std::int16_t>(first | second << 8));
    }
    const Vector sign = _mm256_set1_epi8(-128);
    const Vector raise = _mm256_set1_epi16(static_cast<std::int16_t>(128 * total));
    for (int x = 0; x < size.width; x += 8, sums += 32) {
        const bool whole = x + 8 <= size.width;
        Vector low = raise;
        Vector high = raise;
        for (int pair = 0; pair < Pairs; ++pair) {
            Vector both[2];
            for (int i = 0; i < 2; ++i) {
                const Rgba* at = rows[pair][i] + x;
                both[i] = _mm256_xor_si256(
                    whole ? load(at) : load(at, first_pixels(size.width - x)), sign);
            }
            low = _mm256_add_epi16(
                low,
                _mm256_maddubs_epi16(pair_weights[pair], _mm256_unpacklo_epi8(both[0], both[1])));
            high = _mm256_add_epi16(
                high,
                _mm256_maddubs_epi16(pair_weights[pair], _mm256_unpackhi_epi8(both[0], both[1])));
        }
        const Vector left = _mm256_permute2x128_si256(low, high, 0x20);
        const Vector right = _mm256_permute2x128_si256(low, high, 0x31);
        store(sums, add ? _mm256_add_epi16(left, load(sums)) : left);
        store(sums + 16, add ? _mm256_add_epi16(right, load(sums + 16)) : right);
    }
}

void weigh_rows(std::uint16_t* sums, SourceRows from, Size size, const std::int16_t* weights,
                bool add) {
    for (int y = 0; y < size.height; y += 4) {
        const int rows = std::min(size.height - y, 4);
        const auto weigh = rows <= 2 ? weigh_row_pairs<1> : weigh_row_pairs<2>;
        weigh(sums, from.from({0, y}), {size.width, rows}, weights + y, add || y > 0);
    }
}

/// The channels of one pixel, as two halves that are yet to be added.
[[gnu::target("avx2")]] inline Vector weigh_pixel(const std::uint16_t* sums,
                                                  const std::int16_t* weights, int span) {
    const Vector by_channel = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    const Vector by_half = _mm256_setr_epi32(0x03020100, 0x03020100, 0x03020100, 0x03020100,
                                             0x07060504, 0x07060504, 0x07060504, 0x07060504);
    Vector total = _mm256_setzero_si256();
    for (int tap = 0; tap < span; tap += 4) {
        std::int64_t four = 0;
        std::memcpy(&four, weights + tap, sizeof four);
        const Vector columns = _mm256_srli_epi16(load(sums + 4 * tap), 1);
        total = _mm256_add_epi32(
            total, _mm256_madd_epi16(_mm256_shuffle_epi8(columns, by_channel),
                                     _mm256_shuffle_epi8(_mm256_set1_epi64x(four), by_half)));
    }
    return total;
}

/// Finishes two pixels: `a` in the low half, `b` in the high one.
[[gnu::target("avx2")]] inline Vector join_pixels(Vector a, Vector b) {
    const Vector total =
        _mm256_add_epi32(_mm256_blend_epi32(a, b, 0xF0), _mm256_permute2x128_si256(a, b, 0x21));
    return _mm256_srli_epi32(_mm256_add_epi32(total, _mm256_set1_epi32(1 << 20)), 21);
}

/// A `FixedSpan` other than 0 lets the compiler unroll the loop over the taps.
template <int FixedSpan>
[[gnu::target("avx2")]] void weigh_fours(Rgba* to, int count, const std::uint16_t* sums,
                                         const int* starts, const std::int16_t* weights,
                                         int any_span) {
    const int span = FixedSpan != 0 ? FixedSpan : any_span;
    for (int i = 0; i < count; i += 4, weights += 4 * span) {
        const Vector words = _mm256_packs_epi32(
            join_pixels(weigh_pixel(sums + 4 * starts[i], weights, span),
                        weigh_pixel(sums + 4 * starts[i + 2], weights + 2 * span, span)),
            join_pixels(weigh_pixel(sums + 4 * starts[i + 1], weights + span, span),
                        weigh_pixel(sums + 4 * starts[i + 3], weights + 3 * span, span)));
        _mm_storeu_si128(
            reinterpret_cast<__m128i*>(to + i),
            _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1)));
    }
}

void weigh_columns(Rgba* to, int count, const std::uint16_t* sums, const int* starts,
                   const std::int16_t* weights, int span) {
    const int whole = count & ~3;
    const auto fours = span == 4 ? weigh_fours<4> : span == 8 ? weigh_fours<8> : weigh_fours<0>;
    fours(to, whole, sums, starts, weights, span);
    if (whole == count) return;
    portable_kernels().weigh_columns(to + whole, count - whole, sums, starts + whole,
                                     weights + whole * span, span);
}

/// The channels' sums for four squares side by side, as words. `from` is the first one's corner.
template <int Side, int Width = Side>
[[gnu::target("avx2")]] inline Vector sum_four_squares(SourceRows from) {
    if constexpr (Width == 2) {
        const Vector neighbours_together = _mm256_broadcastsi128_si256(
            _mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
        Vector sums = _mm256_setzero_si256();
        for (int y = 0; y < Side; ++y) {
            const Vector pairs = _mm256_shuffle_epi8(load(from.row(y)), neighbours_together);
            sums = _mm256_add_epi16(sums, _mm256_maddubs_epi16(pairs, _mm256_set1_epi8(1)));
        }
        return sums;
    } else {
        // Each is two strips of half the width.
        const Vector a = sum_four_squares<Side, Width / 2>(from);
        const Vector b = sum_four_squares<Side, Width / 2>(from.from({2 * Width, 0}));
        const Vector sums =
            _mm256_add_epi16(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
        return _mm256_permute4x64_epi64(sums, 0xD8);
    }
}

template <int Side>
[[gnu::target("avx2")]] void average_fours(TargetRows to, SourceRows from, Size size) {
    constexpr unsigned area = Side * Side;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; x += 4) {
            const Vector sums = sum_four_squares<Side>(from.from({x * Side, y * Side}));
            const Vector words = _mm256_srli_epi16(
                _mm256_add_epi16(sums, _mm256_set1_epi16(area / 2)), std::countr_zero(area));
            _mm_storeu_si128(reinterpret_cast<__m128i*>(to.row(y) + x),
                             _mm_packus_epi16(_mm256_castsi256_si128(words),
                                              _mm256_extracti128_si256(words, 1)));
        }
    }
}

void average_squares(TargetRows to, SourceRows from, Size size, int side) {
    const int whole = size.width & ~3;
    const auto fours = side == 2   ? average_fours<2>
                       : side == 4 ? average_fours<4>
                                   : average_fours<8>;
    fours(to, from, {whole, size.height});
    if (whole == size.width) return;
    portable_kernels().average_squares(to.from({whole, 0}), from.from({whole * side, 0}),
                                       {size.width - whole, size.height}, side);
}

[[gnu::target("avx2")]] void pack_rgb(std::uint8_t* to, const Rgba* from, std::size_t count) {
    const Vector close_up = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1));
    const Vector join_halves = _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7);
    // Each store spills over eight bytes, which the next three pixels replace.
    for (; count >= 11; count -= 8, from += 8, to += 24) {
        store(to,
              _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(load(from), close_up), join_halves));
    }
    portable_kernels().pack_rgb(to, from, count);
}

[[gnu::target("avx2")]] void subtract(std::uint8_t* to, const std::uint8_t* a,
                                      const std::uint8_t* b, std::size_t count) {
    std::size_t i = 0;
    for (; i + 32 <= count; i += 32) store(to + i, _mm256_sub_epi8(load(a + i), load(b + i)));
    portable_kernels().subtract(to + i, a + i, b + i, count - i);
}

constexpr Kernels table{copy,          blend,           coverage, unpremultiply, weigh_rows,
                        weigh_columns, average_squares, pack_rgb, subtract,      unfilter_rgba};

}  // namespace
}  // namespace avx2

const Kernels* avx2_kernels() { return __builtin_cpu_supports("avx2") ? &avx2::table : nullptr; }

}  // namespace libmap

#else

const libmap::Kernels* libmap::avx2_kernels() { return nullptr; }

#endif
