#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libmap/image/image.hpp"

namespace libmap {

/// One format of picture files. `size` and `decode` throw an `Error` that names `file`.
struct ImageReader {
    bool (*detect)(std::string_view bytes);
    Size (*size)(std::string_view bytes, const std::string& file);
    Image (*decode)(std::string_view bytes, const std::string& file);
};

extern const ImageReader png_reader;
extern const ImageReader jpeg_reader;
extern const ImageReader webp_reader;
extern const ImageReader bmp_reader;
extern const ImageReader gif_reader;
extern const ImageReader aseprite_reader;
extern const ImageReader tga_reader;

/// The size that a header states. Throws if it is empty or past the limits.
Size checked_image_size(std::int64_t width, std::int64_t height, const std::string& file);

/// stb makes up the pixels that a cut-off file lacks and knows no limits, so the caller has checked
/// both. `format` is for the message.
Image decode_with_stb(std::string_view bytes, std::string_view format, const std::string& file);

/// Makes a picture opaque if all its alpha is 0: its writer left the channel unset.
void drop_unset_alpha(Image& image);

}  // namespace libmap
