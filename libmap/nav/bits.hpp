#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace libmap::nav {

/// A row of a `BitGrid`, or any other line of bits.
using BitLine = std::span<const std::uint64_t>;

/// Word `i` of the line, with each bit replaced by the one before it.
inline std::uint64_t bits_before(BitLine line, std::size_t i) {
    return line[i] << 1 | (i > 0 ? line[i - 1] >> 63 : 0);
}

/// Word `i` of the line, with each bit replaced by the one after it.
inline std::uint64_t bits_after(BitLine line, std::size_t i) {
    return line[i] >> 1 | (i + 1 < line.size() ? line[i + 1] << 63 : 0);
}

/// `std::popcount`, which is a library call unless the whole build asks for the instruction.
constexpr std::uint32_t count_bits(std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
    return static_cast<std::uint32_t>(bits * 0x0101010101010101 >> 56);
}

/// Calls `visit` with the number of each set bit, lowest first.
template <class Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// The same for the bits of a line from `first` up to, but not including, `end`.
template <class Visit>
void for_each_bit(BitLine line, int first, int end, const Visit& visit) {
    std::uint64_t mask = ~std::uint64_t{0} << (first & 63);
    for (int base = first & ~63; base < end; base += 64, mask = ~std::uint64_t{0}) {
        if (end - base < 64) mask &= (std::uint64_t{1} << (end - base)) - 1;
        for_each_bit(line[base / 64] & mask, [&](int bit) { visit(base + bit); });
    }
}

/// The first set bit at or after `at`; -1 if there is none.
inline int find_bit_from(BitLine line, int at) {
    std::uint64_t mask = ~std::uint64_t{0} << (at & 63);
    for (std::size_t i = at / 64; i < line.size(); ++i, mask = ~std::uint64_t{0}) {
        if ((line[i] & mask) != 0)
            return static_cast<int>(i * 64) + std::countr_zero(line[i] & mask);
    }
    return -1;
}

/// The last set bit at or before `at`, which lies within the line; -1 if there is none.
inline int find_bit_up_to(BitLine line, int at) {
    std::uint64_t mask = ~std::uint64_t{0} >> (63 - (at & 63));
    for (int i = at / 64; i >= 0; --i, mask = ~std::uint64_t{0}) {
        if ((line[i] & mask) != 0) return i * 64 + 63 - std::countl_zero(line[i] & mask);
    }
    return -1;
}

}  // namespace libmap::nav
