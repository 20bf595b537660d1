#include "libmap/image/avx2.hpp"

#ifdef TILEWRIGHT_AVX2

#include <cstring>

namespace libmap {
namespace avx2 {
namespace {

[[gnu::target("avx2")]] inline Vector alpha_bits() { return _mm256_set1_epi32(~0xFFFFFF); }

[[gnu::target("avx2")]] inline Vector divided_by_255(Vector words) {
    return _mm256_mulhi_epu16(_mm256_add_epi16(words, _mm256_set1_epi16(128)),
                              _mm256_set1_epi16(257));
}

template <int Count>
[[gnu::target("avx2")]] inline void copy_pixels(Rgba* to, const Rgba* from) {
    if constexpr (Count == 8) return store(to, load(from));
    std::memcpy(to, from, Count * sizeof(Rgba));
}

/// Copies in steps of `Step` pixels, of which the last overlaps the one before it.
template <int Step>
[[gnu::target("avx2")]] inline void copy_by(TargetRows to, SourceRows from, Size size) {
    const int last = size.width - Step;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < last; x += Step) copy_pixels<Step>(to.row(y) + x, from.row(y) + x);
        copy_pixels<Step>(to.row(y) + last, from.row(y) + last);
    }
}

[[gnu::target("avx2")]] void copy(TargetRows to, SourceRows from, Size size) {
    if (size.width >= 8) return copy_by<8>(to, from, size);
    if (size.width >= 4) return copy_by<4>(to, from, size);
    if (size.width >= 1) copy_by<1>(to, from, size);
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
        for (int x = 0; x < size.width; x += 16) __builtin_prefetch(from.row(y) + x, 0, 2);
        __builtin_prefetch(from.row(y) + size.width - 1, 0, 2);
    }
    for (int y = 0; y < size.height; ++y) {
        Rgba* under = onto.row(y);
        const Rgba* top = from.row(y);
        for (int x = 0; x < whole; x += 8) {
            const Vector eight = load(top + x);
            if (_mm256_testz_si256(eight, alpha_bits()) != 0) continue;
            const bool hides = opacity == 255 && _mm256_testc_si256(eight, alpha_bits()) != 0;
            store(under + x, hides ? eight : over(eight, load(under + x), opacity));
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
        if (whole < size.width) {
            const Vector last = load(pixels.row(y) + whole, rest);
            any = _mm256_or_si256(any, last);
            all = _mm256_andnot_si256(_mm256_andnot_si256(last, rest), all);
        }
        if (_mm256_testz_si256(any, alpha_bits()) == 0 &&
            _mm256_testc_si256(all, alpha_bits()) == 0)
            return Coverage::partial;
    }
    return _mm256_testz_si256(any, alpha_bits()) != 0 ? Coverage::clear : Coverage::opaque;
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

constexpr Kernels table{copy,       blend,           coverage, unpremultiply, weigh_columns,
                        weigh_rows, average_squares, pack_rgb, unfilter_rgba};

}  // namespace
}  // namespace avx2

const Kernels* avx2_kernels() { return __builtin_cpu_supports("avx2") ? &avx2::table : nullptr; }

}  // namespace libmap

#else

const libmap::Kernels* libmap::avx2_kernels() { return nullptr; }

#endif
