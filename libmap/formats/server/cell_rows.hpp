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
T value_at(std::string_view row, std::size_t index) {
    T value;
    std::memcpy(&value, &row[index * sizeof value], sizeof value);
    return value;
}

/// Puts the low byte of `convert(value)` into `bytes`, for up to 64 values of a file's row. Returns
/// the bits that occur in any converted value.
template <class T, class Convert>
std::uint32_t narrow_values(std::string_view values, std::size_t count,
                            std::array<std::uint8_t, 64>& bytes, const Convert& convert) {
    std::uint32_t seen = 0;
    std::array<std::uint8_t, 64> local{};  // Unlike `bytes`, it cannot overlap `values`.
    const auto narrow = [&](std::size_t i) {
        const std::uint32_t value = convert(value_at<T>(values, i));
        seen |= value;
        local[i] = static_cast<std::uint8_t>(value);
    };
    if (count >= local.size()) {  // A loop of fixed length, which compilers vectorise.
        for (std::size_t i = 0; i < local.size(); ++i) narrow(i);
    } else {
        for (std::size_t i = 0; i < count; ++i) narrow(i);
    }
    bytes = local;
    return seen;
}

/// Bit `bit` of each byte, as one word.
inline std::uint64_t gather_bits(const std::array<std::uint8_t, 64>& bytes, int bit) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); i += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &bytes[i], sizeof eight);
        // The product has the eight bits side by side in its top byte.
        word |= ((eight >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56) << i;
    }
    return word;
}

/// Sets row `y` of both blocking planes from a file's row of `T`s. `classify` turns a value into
/// `no_walking`, `no_flying` and any higher bits; returns the bits that occur anywhere in the row.
template <class T, class Classify>
std::uint32_t read_row(std::string_view row, int y, Cells& cells, const Classify& classify) {
    const auto walk = cells.walk_blocked().row(y);
    const auto fly = cells.fly_blocked().row(y);
    const auto width = static_cast<std::size_t>(cells.bounds().width);
    std::uint32_t seen = 0;
    std::array<std::uint8_t, 64> classes{};
    for (std::size_t x = 0; x < width; x += 64) {
        seen |= narrow_values<T>(row.substr(x * sizeof(T)), width - x, classes, classify);
        walk[x / 64] = gather_bits(classes, 0);
        fly[x / 64] = gather_bits(classes, 1);
    }
    return seen;
}

}  // namespace libmap::server
