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
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), hex, 16);
    if (text.size() != 6 || parsed.ptr != text.data() + text.size()) return {};
    return Rgba{static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex), 255};
}

}  // namespace libmap
