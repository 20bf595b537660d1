#pragma once

// What the AVX2 versions of the kernels share. Only functions that are marked so use those
// instructions, and they run only on a processor that has them. GCC cannot align the stack for them
// on Windows.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define TILEWRIGHT_AVX2

#include <immintrin.h>

#include "libmap/image/kernels.hpp"

namespace libmap::avx2 {

using Vector = __m256i;  // Eight pixels.

[[gnu::target("avx2")]] inline Vector load(const void* from) {
    return _mm256_loadu_si256(static_cast<const Vector*>(from));
}

[[gnu::target("avx2")]] inline void store(void* to, Vector value) {
    _mm256_storeu_si256(static_cast<Vector*>(to), value);
}

/// Selects the first `count` pixels.
[[gnu::target("avx2")]] inline Vector first_pixels(int count) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

/// Pixels that are not selected are not touched, and read as 0.
[[gnu::target("avx2")]] inline Vector load(const void* from, Vector mask) {
    return _mm256_maskload_epi32(static_cast<const int*>(from), mask);
}

[[gnu::target("avx2")]] inline void store(void* to, Vector mask, Vector value) {
    _mm256_maskstore_epi32(static_cast<int*>(to), mask, value);
}

// The kernels that have files of their own.
void weigh_columns(TargetRows to, SourceRows from, Size size, const int* starts,
                   const std::int16_t* weights, int span);
void weigh_rows(Rgba* to, std::uint16_t* sums, SourceRows from, Size size,
                const std::int16_t* weights, bool add);
void average_squares(TargetRows to, SourceRows from, Size size, int side);
void unfilter_rgba(TargetRows to, const std::uint8_t* from, Size size);

}  // namespace libmap::avx2

#endif
