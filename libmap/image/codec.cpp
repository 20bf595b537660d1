#include "libmap/image/codec.hpp"

#include <fmt/core.h>

#include "libmap/core/limits.hpp"
#include "libmap/image/kernels.hpp"
#include "libmap/image/readers.hpp"
#include "libmap/image/writers.hpp"

namespace libmap {
namespace {

const ImageReader& reader_for(std::string_view bytes, const std::string& file) {
    if (bytes.empty()) throw Error({file}, "the file is empty");
    // A TGA has no signature, so it comes last.
    for (const ImageReader* reader : {&png_reader, &jpeg_reader, &webp_reader, &bmp_reader,
                                      &gif_reader, &aseprite_reader, &tga_reader}) {
        if (reader->detect(bytes)) return *reader;
    }
    throw Error({file}, "not a BMP, GIF, PNG, JPEG, WebP or TGA picture");
}

}  // namespace

Size checked_image_size(std::int64_t width, std::int64_t height, const std::string& file) {
    if (width <= 0 || height <= 0) {
        throw Error({file}, fmt::format("the picture has a size of {}x{}", width, height));
    }
    picture_side_limit.check(std::max(width, height), {file});
    picture_area_limit.check(width * height, {file});
    return {static_cast<int>(width), static_cast<int>(height)};
}

void drop_unset_alpha(Image& image) {
    if (kernels().coverage(rows_of(image), image.bounds().size()) != Coverage::clear) return;
    for (Rgba& pixel : image.values()) pixel.a = 255;
}

Image decode_image(std::string_view bytes, const std::string& file) {
    return reader_for(bytes, file).decode(bytes, file);
}

Size decode_image_size(std::string_view bytes, const std::string& file) {
    return reader_for(bytes, file).size(bytes, file);
}

std::string_view extension_for(PictureFormat format) {
    if (format == PictureFormat::jpeg) return ".jpg";
    return format == PictureFormat::webp ? ".webp" : ".png";
}

void write_picture(const Bands& bands, const PictureEncoding& encoding, const ByteSink& sink) {
    constexpr int usual_jpeg_quality = 90;
    switch (encoding.format) {
        case PictureFormat::png:
            return write_png(bands, sink);
        case PictureFormat::jpeg:
            return write_jpeg(bands, encoding.quality.value_or(usual_jpeg_quality), sink);
        case PictureFormat::webp:
            return write_webp(bands, encoding.quality, sink);
    }
}

std::string encode_png(const Image& image) {
    std::string png;
    write_png(bands_of(image), [&](std::string_view bytes) { png += bytes; });
    return png;
}

}  // namespace libmap
