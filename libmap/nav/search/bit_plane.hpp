#pragma once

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
        : length_(length), lines_(lines), stride_((length + 63) / 64), words_(stride_ * lines) {}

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
    BitLine line(int y) const { return {&words_[y * stride_], stride_}; }
    std::span<std::uint64_t> line(int y) { return {&words_[y * stride_], stride_}; }

    bool at(int x, int y) const { return (words_[y * stride_ + (x >> 6)] >> (x & 63) & 1) != 0; }

    /// How far it is to the next set bit after `x`. There must be one in the line.
    [[gnu::always_inline]] int distance_up(int x, int y) const {
        const std::uint64_t* word = &words_[y * stride_ + ((x + 1) >> 6)];
        const int skipped = (x + 1) & 63;
        if (*word >> skipped != 0) return 1 + std::countr_zero(*word >> skipped);
        int distance = 65 - skipped;
        while (*++word == 0) distance += 64;
        return distance + std::countr_zero(*word);
    }

    /// How far it is to the last set bit before `x`. There must be one in the line.
    [[gnu::always_inline]] int distance_down(int x, int y) const {
        const std::uint64_t* word = &words_[y * stride_ + ((x - 1) >> 6)];
        const int skipped = 63 - ((x - 1) & 63);
        if (*word << skipped != 0) return 1 + std::countl_zero(*word << skipped);
        int distance = 65 - skipped;
        while (*--word == 0) distance += 64;
        return distance + std::countl_zero(*word);
    }

private:
    /// Diagonals that leave at one side come in at the other, which keeps their plane as small.
    int wrapped(int x) const {
        const int width = static_cast<int>(stride_ * 64);
        const int rest = x % width;
        return rest < 0 ? rest + width : rest;
    }

    int length_ = 0;
    int lines_ = 0;
    std::size_t stride_ = 0;
    std::vector<std::uint64_t> words_;
};

}  // namespace libmap::nav
