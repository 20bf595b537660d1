#pragma once

#include <string>
#include <string_view>

#include "libmap/core/limits.hpp"
#include "libmap/image/image.hpp"

namespace libmap {

inline constexpr Limit picture_side_limit{1 << 20, "pixels a side"};
/// Of a picture that is whole in memory.
inline constexpr Limit picture_area_limit{1 << 28, "pixels"};

/// Decodes a BMP, GIF, PNG, JPEG, WebP, TGA or Aseprite file. Throws, naming `file`, if it is
/// damaged or none of these.
Image decode_image(std::string_view bytes, const std::string& file);

/// A picture's size, from its header alone.
Size decode_image_size(std::string_view bytes, const std::string& file);

/// A whole picture as a PNG file's bytes.
std::string encode_png(const Image& image);

}  // namespace libmap
