#pragma once

#include <array>
#include <cstring>

#include "libmap/scene/scene.hpp"

// What the formats that store one fixed-size value for each cell have in common.
namespace libmap::server {

inline constexpr std::uint8_t no_walking = 1;
inline constexpr std::uint8_t no_flying = 2;
inline constexpr std::uint8_t solid = no_walking | no_flying;

/// An open, flat scene of one cell to a tile. Throws if the size is none or past the limit.
Scene scene_of_cells(std::int64_t width, std::int64_t height, const Place& place);

/// The cell's `no_walking` and `no_flying` bits.
inline std::uint8_t blocking_of(const Cells& cells, CellPos cell) {
    return (cells.walk_blocked()[cell] ? no_walking : 0) |
           (cells.fly_blocked()[cell] ? no_flying : 0);
}

/// The value at `index` of a file's row, which may lie at any alignment.
template <class T>
T value_at(const char* row, std::size_t index) {
    T value;
    std::memcpy(&value, row + index * sizeof value, sizeof value);
    return value;
}

/// Sets row `y` of both blocking planes from a file's row of `T`s. `classify` turns a value into
/// `no_walking`, `no_flying` and any higher bits; returns the bits that occur anywhere in the row.
template <class T, class Classify>
std::uint8_t read_row(const char* row, int y, Cells& cells, const Classify& classify) {
    const auto walk = cells.walk_blocked().row(y);
    const auto fly = cells.fly_blocked().row(y);
    const auto width = static_cast<std::size_t>(cells.bounds().width);
    // Gathers bit 0 of eight bytes into one byte.
    const auto gather = [](std::uint64_t bytes) {
        return (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56;
    };
    std::uint8_t seen = 0;
    for (std::size_t word = 0; word < walk.size(); ++word) {
        const std::size_t first = word * 64;
        std::array<std::uint8_t, 64> classes{};
        if (width - first >= 64) {  // A loop of fixed length, which compilers vectorise.
            for (std::size_t i = 0; i < 64; ++i) classes[i] = classify(value_at<T>(row, first + i));
        } else {
            for (std::size_t x = first; x < width; ++x) {
                classes[x - first] = classify(value_at<T>(row, x));
            }
        }
        for (const auto bits : classes) seen |= bits;
        std::uint64_t walk_bits = 0;
        std::uint64_t fly_bits = 0;
        for (std::size_t i = 0; i < 64; i += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &classes[i], sizeof eight);
            walk_bits |= gather(eight) << i;
            fly_bits |= gather(eight >> 1) << i;
        }
        walk[word] = walk_bits;
        fly[word] = fly_bits;
    }
    return seen;
}

}  // namespace libmap::server
