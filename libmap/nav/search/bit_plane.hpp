#pragma once

#include <cstring>
#include <vector>

#include "libmap/core/bit_grid.hpp"
#include "libmap/nav/bits.hpp"

namespace libmap::nav {

/// Lines of bits, for scanning without a test for the map's edge. Coordinates start at 0.
class BitPlane {
public:
    BitPlane() = default;
    /// All clear.
    BitPlane(int length, int lines)
        : length_(length),
          lines_(lines),
          stride_((length + 63) / 64),
          words_(stride_ * lines + 2) {}

    /// The bits with a clear frame around them, so that the grid's corner is at (1,1).
    static BitPlane framed(const BitGrid& bits);
    /// Columns as lines.
    BitPlane transposed() const;

    /// Diagonals as lines, which go down and to the right if `way` is (1,1), and so on. Each bit
    /// is moved to `on_diagonals`.
    BitPlane diagonals(CellPos way) const;
    CellPos on_diagonals(CellPos bit, CellPos way) const {
        const int along = way.y > 0 ? bit.y : lines_ - 1 - bit.y;
        return {along, wrapped(bit.x - way.x * along)};
    }

    int length() const { return length_; }
    int lines() const { return lines_; }
    BitLine line(int y) const { return {&words_[1 + y * stride_], stride_}; }
    std::span<std::uint64_t> line(int y) { return {&words_[1 + y * stride_], stride_}; }

    bool at(int x, int y) const { return (line(y)[x >> 6] >> (x & 63) & 1) != 0; }

    /// Numbers the bits, so that each step in one direction adds the same.
    std::ptrdiff_t index_of(int x, int y) const {
        return (1 + y * std::ptrdiff_t(stride_)) * 64 + x;
    }

    /// How far it is to the next set bit after that one. There must be one in the line.
    int distance_up(std::size_t index) const {
        const std::size_t first = index + 1;
        std::size_t byte = first / 8;
        if (const auto bits = bits_from(byte) >> first % 8) [[likely]]
            return 1 + std::countr_zero(bits);
        while (bits_from(byte += 8) == 0) continue;
        return static_cast<int>(8 * byte - index) + std::countr_zero(bits_from(byte));
    }
    int distance_up(int x, int y) const { return distance_up(index_of(x, y)); }

    /// How far it is to the last set bit before that one. There must be one in the line.
    int distance_down(std::size_t index) const {
        const std::size_t last = index - 1;
        std::size_t byte = last / 8 - 7;
        if (const auto bits = bits_from(byte) << (7 - last % 8)) [[likely]]
            return 1 + std::countl_zero(bits);
        while (bits_from(byte -= 8) == 0) continue;
        return static_cast<int>(index - 8 * byte) - 63 + std::countl_zero(bits_from(byte));
    }
    int distance_down(int x, int y) const { return distance_down(index_of(x, y)); }

private:
    /// Scans read from any byte on, so that most end within their first word.
    std::uint64_t bits_from(std::size_t byte) const {
        std::uint64_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(words_.data()) + byte, sizeof bits);
        return bits;
    }

    /// Diagonals that leave at one side come in at the other, which keeps their plane as small.
    int wrapped(int x) const {
        const int width = static_cast<int>(stride_ * 64);
        const int rest = x % width;
        return rest < 0 ? rest + width : rest;
    }

    int length_ = 0;
    int lines_ = 0;
    std::size_t stride_ = 0;
    std::vector<std::uint64_t> words_;  ///< With a spare one at each end, for `bits_from`.
};

}  // namespace libmap::nav
