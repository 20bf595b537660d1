#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#ifdef __SSE2__  // Every x86-64 processor has it.
#include <emmintrin.h>
#endif

namespace libmap {

/// How many bytes at the start of `a` and `b` are equal, up to `most`. It is `std::mismatch` for
/// the long runs that maps are mostly made of.
inline std::size_t equal_bytes(const void* a, const void* b, std::size_t most) {
    const auto* const one = static_cast<const char*>(a);
    const auto* const other = static_cast<const char*>(b);
#ifdef __SSE2__
    const auto equal_bits = [&](std::size_t at) -> std::uint32_t {
        return _mm_movemask_epi8(
            _mm_cmpeq_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(one + at)),
                           _mm_loadu_si128(reinterpret_cast<const __m128i*>(other + at))));
    };
    // The last step overlaps the one before it.
    for (std::size_t at = 0; most >= 32; at = std::min(at + 32, most - 32)) {
        const std::uint32_t equal = equal_bits(at) | equal_bits(at + 16) << 16;
        if (equal != UINT32_MAX || at + 32 == most) return at + std::countr_one(equal);
    }
#endif
    return std::mismatch(one, one + most, other).first - one;
}

/// How many of the values after the first are equal to it, byte for byte. There must be a first.
template <class T>
std::size_t repeats_of_first(std::span<const T> values) {
    return equal_bytes(values.data(), values.data() + 1, values.size_bytes() - sizeof(T)) /
           sizeof(T);
}

}  // namespace libmap
