#include "libmap/image/avx2.hpp"

#ifdef TILEWRIGHT_AVX2

#include <algorithm>
#include <bit>

namespace libmap::avx2 {
namespace {

/// Stores four pixels whose channels are words.
[[gnu::target("avx2")]] inline void store_four(Rgba* to, Vector words) {
    _mm_storeu_si128(
        reinterpret_cast<__m128i*>(to),
        _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1)));
}

/// Two pixels' sums over four taps, one in each half. `pairs` has their weights, two to a word.
[[gnu::target("avx2")]] inline Vector weigh_four_taps(const Rgba* low, const Rgba* high,
                                                      Vector pairs) {
    const Vector first_two = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, -1, 4, -1, 1, -1, 5, -1, 2, -1, 6, -1, 3, -1, 7, -1));
    const Vector last_two = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(8, -1, 12, -1, 9, -1, 13, -1, 10, -1, 14, -1, 11, -1, 15, -1));
    const Vector taps = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(high),
                                            reinterpret_cast<const __m128i*>(low));
    return _mm256_add_epi32(
        _mm256_madd_epi16(_mm256_shuffle_epi8(taps, first_two), _mm256_shuffle_epi32(pairs, 0x00)),
        _mm256_madd_epi16(_mm256_shuffle_epi8(taps, last_two), _mm256_shuffle_epi32(pairs, 0x55)));
}

/// Four weights from each of two places, one in each half.
[[gnu::target("avx2")]] inline Vector four_weights(const std::int16_t* low,
                                                   const std::int16_t* high) {
    return _mm256_set_m128i(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(high)),
                            _mm_loadl_epi64(reinterpret_cast<const __m128i*>(low)));
}

/// Four pixels of each row. With a `FixedSpan` other than 0, their weights stay in registers.
template <int FixedSpan>
[[gnu::target("avx2")]] void weigh_four_columns(TargetRows to, SourceRows from, int height,
                                                const int* starts, const std::int16_t* weights,
                                                int any_span) {
    const int span = FixedSpan != 0 ? FixedSpan : any_span;
    std::int16_t kept[4 * FixedSpan + 1];
    if (FixedSpan != 0) weights = std::copy_n(weights, 4 * FixedSpan, kept) - 4 * FixedSpan;
    const Rgba* taps[4];
    for (int i = 0; i < 4; ++i) taps[i] = from.first + starts[i];
    for (int y = 0; y < height; ++y) {
        Vector sums[2];
        for (int i = 0; i < 2; ++i) {
            sums[i] = _mm256_set1_epi32(1 << 13);
            for (int tap = 0; tap < span; tap += 4) {
                const std::ptrdiff_t at = y * from.stride + tap;
                const std::int16_t* const low = weights + i * span + tap;
                sums[i] =
                    _mm256_add_epi32(sums[i], weigh_four_taps(taps[i] + at, taps[i + 2] + at,
                                                              four_weights(low, low + 2 * span)));
            }
        }
        const Vector words =
            _mm256_packs_epi32(_mm256_srli_epi32(sums[0], 14), _mm256_srli_epi32(sums[1], 14));
        store_four(to.row(y), words);
    }
}

/// Up to `2 × Pairs` rows. Two are multiplied at once, which wants signed channels: so those are
/// lowered by 128, and the sum is raised.
template <int Pairs>
[[gnu::target("avx2")]] void weigh_row_pairs(Rgba* to, std::uint16_t* sums, SourceRows from,
                                             Size size, const std::int16_t* weights, bool add) {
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
    const Vector raise =
        _mm256_set1_epi16(static_cast<std::int16_t>(128 * total + (add ? 0 : 128)));
    for (std::ptrdiff_t x = 0; x < size.width; x += 8) {
        Vector low = add ? _mm256_add_epi16(raise, load(sums + 4 * x)) : raise;
        Vector high = add ? _mm256_add_epi16(raise, load(sums + 4 * x + 16)) : raise;
        for (int pair = 0; pair < Pairs; ++pair) {
            const Vector upper = _mm256_xor_si256(load(rows[pair][0] + x), sign);
            const Vector lower = _mm256_xor_si256(load(rows[pair][1] + x), sign);
            low = _mm256_add_epi16(
                low, _mm256_maddubs_epi16(pair_weights[pair], _mm256_unpacklo_epi8(upper, lower)));
            high = _mm256_add_epi16(
                high, _mm256_maddubs_epi16(pair_weights[pair], _mm256_unpackhi_epi8(upper, lower)));
        }
        if (to == nullptr) {
            store(sums + 4 * x, low);
            store(sums + 4 * x + 16, high);
            continue;
        }
        const Vector eight =
            _mm256_packus_epi16(_mm256_srli_epi16(low, 8), _mm256_srli_epi16(high, 8));
        if (x + 8 <= size.width) {
            store(to + x, eight);
        } else {
            store(to + x, first_pixels(size.width - static_cast<int>(x)), eight);
        }
    }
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
            store_four(to.row(y) + x, words);
        }
    }
}

}  // namespace

void weigh_columns(TargetRows to, SourceRows from, Size size, const int* starts,
                   const std::int16_t* weights, int span) {
    if (span % 4 != 0)
        return portable_kernels().weigh_columns(to, from, size, starts, weights, span);
    const auto four = span == 4   ? weigh_four_columns<4>
                      : span == 8 ? weigh_four_columns<8>
                                  : weigh_four_columns<0>;
    for (int x = 0; x < size.width; x += 4)
        four(to.from({x, 0}), from, size.height, starts + x, weights + x * span, span);
}

void weigh_rows(Rgba* to, std::uint16_t* sums, SourceRows from, Size size,
                const std::int16_t* weights, bool add) {
    for (int y = 0; y < size.height; y += 4) {
        const int rows = std::min(size.height - y, 4);
        const auto weigh = rows <= 2 ? weigh_row_pairs<1> : weigh_row_pairs<2>;
        weigh(y + rows == size.height ? to : nullptr, sums, from.from({0, y}), {size.width, rows},
              weights + y, add || y > 0);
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

}  // namespace libmap::avx2

#endif
