#pragma once

#include <string_view>
#include <vector>

#include "libmap/core/geometry.hpp"

namespace libmap {

/// Of the built-in font's glyphs, without space between them. Only tails reach the last row.
inline constexpr Size glyph_size{5, 8};

/// One glyph for each character of UTF-8 text. Any but printable ASCII becomes an empty box.
std::vector<int> glyphs_of(std::string_view text);

/// `at` lies within `glyph_size`.
bool glyph_has_ink(int glyph, PixelPos at);

}  // namespace libmap
