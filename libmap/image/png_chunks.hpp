#pragma once

#include <libdeflate.h>

#include <string>
#include <string_view>

// The container that still and animated PNGs share.
namespace libmap {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// Appends the low 32 bits of `value`.
inline void append_big_endian(std::string& out, std::size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(value >> shift);
}

inline void append_png_chunk(std::string& out, std::string_view type, std::string_view data) {
    append_big_endian(out, data.size());
    const std::size_t start = out.size();
    out += type;
    out += data;
    append_big_endian(out, libdeflate_crc32(0, &out[start], out.size() - start));
}

}  // namespace libmap
