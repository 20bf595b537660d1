#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "libmap/core/equal_bytes.hpp"

// The fast way through lists of tile ids, which are most of a map's bytes.

namespace libmap::tiled {

/// One bit for each of 64 bytes.
struct ByteClasses {
    std::uint64_t digits = 0;
    std::uint64_t commas = 0;
    std::uint64_t spaces = 0;
};

inline ByteClasses classify_bytes(const char* at) {
    ByteClasses classes;
#ifdef __SSE2__
    for (int i = 0; i < 64; i += 16) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at + i));
        const auto bits = [i](__m128i matches) {
            return static_cast<std::uint64_t>(_mm_movemask_epi8(matches)) << i;
        };
        classes.digits |= bits(_mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8('0' - 1)),
                                             _mm_cmplt_epi8(bytes, _mm_set1_epi8('9' + 1))));
        classes.commas |= bits(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(',')));
        classes.spaces |= bits(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')));
    }
#else
    for (int i = 0; i < 64; ++i) {
        classes.digits |= std::uint64_t{at[i] >= '0' && at[i] <= '9'} << i;
        classes.commas |= std::uint64_t{at[i] == ','} << i;
        classes.spaces |= std::uint64_t{at[i] == ' '} << i;
    }
#endif
    return classes;
}

/// The number that `length` digits spell, from 1 to 8. Eight bytes are read.
inline std::uint32_t short_number(const char* at, int length) {
    std::uint64_t digits = 0;
    std::memcpy(&digits, at, 8);
    digits = digits << (64 - 8 * length) & 0x0F0F0F0F0F0F0F0F;
    digits = (digits * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
    return static_cast<std::uint32_t>(digits * (1 + (std::uint64_t{10000} << 32)) >> 32);
}

/// Calls `visit(word, number)` for as long as `at` has numbers of 32 bits with "," or ", " after
/// each. Returns where that ends, or a place shortly before `end`. The commas of 64 bytes are found
/// at once, so that no number has to wait for the one before it. If `visit` has a member
/// `repeat(number, times)`, that takes the runs of one number.
template <class Visit>
const char* scan_plain_numbers(const char* at, const char* end, Visit& visit) {
    while (end - at >= 72) {
        const auto [digits, commas, spaces] = classify_bytes(at);
        const std::uint64_t plain = digits | (commas & digits << 1) | (spaces & (commas << 1 | 1));
        std::uint64_t ends = commas & plain & ~(plain + 1);
        if (ends == 0) break;
        const int period = std::countr_zero(ends) + 1;
        if (period <= 9 && std::memcmp(at, at + period, 16) == 0) {
            const std::size_t times =
                equal_bytes(at, at + period, end - at - period - 8) / period + 1;
            const std::string_view word(at + std::countr_zero(digits), at + period - 1);
            const std::uint32_t number = short_number(word.data(), static_cast<int>(word.size()));
            if constexpr (requires { visit.repeat(number, times); }) {
                visit.repeat(number, times);
            } else {
                for (std::size_t i = 0; i < times; ++i)
                    visit(std::string_view(word.data() + i * period, word.size()), number);
            }
            at += times * period;
            continue;
        }
        const char* next = at + std::bit_width(ends);
        for (std::uint64_t starts = digits & ~(digits << 1); ends != 0;
             ends &= ends - 1, starts &= starts - 1) {
            const char* start = at + std::countr_zero(starts);
            const int length = std::countr_zero(ends) - std::countr_zero(starts);
            if (length <= 8) [[likely]] {
                visit(std::string_view(start, length), short_number(start, length));
                continue;
            }
            if (length > 10) return start;
            const std::uint64_t number =
                short_number(start, length - 8) * std::uint64_t{100'000'000} +
                short_number(start + length - 8, 8);
            if (number > 0xFFFFFFFF) return start;
            visit(std::string_view(start, length), static_cast<std::uint32_t>(number));
        }
        at = next;
    }
    return at;
}

}  // namespace libmap::tiled
