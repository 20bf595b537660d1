#pragma once

#include <bit>
#include <span>
#include <vector>

#include "libmap/core/geometry.hpp"

namespace libmap {

/// One bit for each cell of a rectangle, in rows of 64-bit words. Bit 0 of a row's first word is
/// its leftmost cell; the bits past a row's end are always 0.
class BitGrid {
public:
    BitGrid() = default;
    explicit BitGrid(CellRect bounds)
        : bounds_(bounds),
          words_per_row_(bounds.empty() ? 0 : (static_cast<std::size_t>(bounds.width) + 63) / 64),
          words_(words_per_row_ * static_cast<std::size_t>(std::max(bounds.height, 0))) {}

    CellRect bounds() const { return bounds_; }

    /// `cell` must lie within the bounds.
    bool operator[](CellPos cell) const { return (words_[word(cell)] & bit(cell)) != 0; }
    void set(CellPos cell, bool value) {
        auto& bits = words_[word(cell)];
        bits = value ? bits | bit(cell) : bits & ~bit(cell);
    }

    std::span<std::uint64_t> row(int y) {
        return {words_.data() + word({bounds_.x, y}), words_per_row_};
    }
    std::span<const std::uint64_t> row(int y) const {
        return {words_.data() + word({bounds_.x, y}), words_per_row_};
    }

    /// How many bits are set.
    std::size_t count() const {
        std::size_t total = 0;
        for (const auto bits : words_) total += std::popcount(bits);
        return total;
    }

    friend bool operator==(const BitGrid&, const BitGrid&) = default;

private:
    std::size_t word(CellPos cell) const {
        return static_cast<std::size_t>(cell.y - bounds_.y) * words_per_row_ +
               static_cast<std::size_t>(cell.x - bounds_.x) / 64;
    }
    std::uint64_t bit(CellPos cell) const {
        return std::uint64_t{1} << ((cell.x - bounds_.x) & 63);
    }

    CellRect bounds_;
    std::size_t words_per_row_ = 0;
    std::vector<std::uint64_t> words_;
};

}  // namespace libmap
