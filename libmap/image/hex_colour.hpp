#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "libmap/image/image.hpp"

namespace libmap {

/// A colour from `rrggbb` or `aarrggbb`, with or without a `#`; nothing from any other text.
inline std::optional<Rgba> parse_hex_colour(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return {};
    std::uint32_t hex = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), hex, 16);
    if (parsed.ptr != text.data() + text.size()) return {};
    const auto byte = [hex](int shift) { return static_cast<std::uint8_t>(hex >> shift); };
    return Rgba{byte(16), byte(8), byte(0), text.size() == 8 ? byte(24) : std::uint8_t{255}};
}

/// The same, where a colour has no alpha: `aarrggbb` gives nothing.
inline std::optional<Rgba> parse_hex_rgb(std::string_view text) {
    return text.size() < 8 ? parse_hex_colour(text) : std::nullopt;
}

}  // namespace libmap
