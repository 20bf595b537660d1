#include "libmap/nav/search/bit_plane.hpp"

#include <array>

namespace libmap::nav {
namespace {

/// Mirrors 64 × 64 bits on their diagonal, by swapping ever smaller quarters.
void transpose_block(std::array<std::uint64_t, 64>& block) {
    std::uint64_t mask = 0x00000000FFFFFFFF;
    for (int half = 32; half != 0; half /= 2, mask ^= mask << half) {
        for (int i = 0; i < 64; i = (i + half + 1) & ~half) {
            const std::uint64_t differing = (block[i] >> half ^ block[i + half]) & mask;
            block[i] ^= differing << half;
            block[i + half] ^= differing;
        }
    }
}

}  // namespace

BitPlane BitPlane::framed(const BitGrid& bits) {
    const CellRect bounds = bits.bounds();
    BitPlane plane(bounds.width + 2, bounds.height + 2);
    for (int y = 0; y < bounds.height; ++y) {
        const BitLine row = bits.row(bounds.y + y);
        const auto line = plane.line(y + 1);
        for (std::size_t i = 0; i < row.size(); ++i) line[i] = bits_before(row, i);
        if (line.size() > row.size()) line.back() = row.back() >> 63;
    }
    return plane;
}

BitPlane BitPlane::transposed() const {
    BitPlane result(lines_, length_);
    for (int top = 0; top < lines_; top += 64) {
        for (int left = 0; left < length_; left += 64) {
            std::array<std::uint64_t, 64> block{};
            for (int y = top; y < std::min(top + 64, lines_); ++y)
                block[y - top] = line(y)[left / 64];
            transpose_block(block);
            for (int x = left; x < std::min(left + 64, length_); ++x) {
                result.line(x)[top / 64] = block[x - left];
            }
        }
    }
    return result;
}

}  // namespace libmap::nav
