#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "libmap/core/error.hpp"

namespace libmap::tiled {

enum class Compression : std::uint8_t { none, zlib, gzip, zstd };

std::string pack_bytes(std::string_view bytes, Compression compression);

/// More than `packed` can hold, told without unpacking it.
std::uint64_t unpacked_size_bound(std::string_view packed, Compression compression);

/// Unpacks into `out`, and returns how many bytes that gave. Throws if the data is damaged, or as
/// soon as it would not fit.
std::size_t unpack_bytes(std::string_view packed, Compression compression, std::span<std::byte> out,
                         const Place& place);

}  // namespace libmap::tiled
