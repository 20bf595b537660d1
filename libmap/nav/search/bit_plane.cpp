#include "libmap/nav/search/bit_plane.hpp"

#include <array>

namespace libmap::nav {
namespace {

/// Mirrors 64 × 64 bits on their diagonal, by swapping ever smaller quarters.
template <int Half = 32>
void transpose_block(std::array<std::uint64_t, 64>& block) {
    constexpr std::uint64_t mask = ~std::uint64_t{0} / ((std::uint64_t{1} << Half) + 1);
    for (int top = 0; top < 64; top += 2 * Half) {
        for (int i = top; i < top + Half; ++i) {
            const std::uint64_t differing = (block[i] >> Half ^ block[i + Half]) & mask;
            block[i] ^= differing << Half;
            block[i + Half] ^= differing;
        }
    }
    if constexpr (Half > 1) transpose_block<Half / 2>(block);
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
            const std::uint64_t* const from = &line(top)[left / 64];
            const std::size_t from_stride = stride_;
            const std::size_t rows = std::min(lines_ - top, 64);
            for (std::size_t i = 0; i < rows; ++i) block[i] = from[i * from_stride];
            if (block == decltype(block){}) continue;
            transpose_block(block);
            std::uint64_t* const to = &result.line(left)[top / 64];
            const std::size_t to_stride = result.stride_;
            const std::size_t columns = std::min(length_ - left, 64);
            for (std::size_t i = 0; i < columns; ++i) to[i * to_stride] = block[i];
        }
    }
    return result;
}

BitPlane BitPlane::diagonals(CellPos way) const {
    BitPlane sheared(static_cast<int>(stride_ * 64), lines_);
    for (int y = 0; y < lines_; ++y) {
        const CellPos first = on_diagonals({0, y}, way);
        const auto shifted = sheared.line(first.x);
        const int bits = first.y % 64;
        std::size_t to = first.y / 64;
        for (const std::uint64_t word : line(y)) {
            shifted[to] |= word << bits;
            if (++to == stride_) to = 0;
            shifted[to] |= word >> 1 >> (63 - bits);
        }
    }
    return sheared.transposed();
}

}  // namespace libmap::nav
