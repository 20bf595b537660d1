#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "libmap/image/image.hpp"

namespace libmap {

/// An opaque colour from `#rrggbb` or `rrggbb`; nothing from any other text.
inline std::optional<Rgba> parse_hex_rgb(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t hex = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 6 || std::from_chars(text.data(), end, hex, 16).ptr != end) return {};
    return Rgba{static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex), 255};
}

}  // namespace libmap
