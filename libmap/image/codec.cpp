#include "libmap/image/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libmap/core/limits.hpp"
#include "libmap/image/kernels.hpp"
#include "libmap/image/readers.hpp"
#include "libmap/image/writers.hpp"

namespace libmap {
namespace {

/// By `PictureFormat`.
constexpr std::array<std::string_view, 5> picture_extensions{".png", ".jpg", ".webp", ".bmp",
                                                             ".tga"};

const ImageReader& reader_for(std::string_view bytes, const std::string& file) {
    if (bytes.empty()) throw Error({file}, "the file is empty");
    // A TGA has no signature, so it comes last.
    for (const ImageReader* reader : {&png_reader, &jpeg_reader, &webp_reader, &bmp_reader,
                                      &gif_reader, &aseprite_reader, &tga_reader}) {
        if (reader->detect(bytes)) return *reader;
    }
    throw Error({file}, "not a BMP, GIF, PNG, JPEG, WebP, TGA or Aseprite picture");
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
    return picture_extensions.at(static_cast<std::size_t>(format));
}

std::optional<PictureFormat> picture_format_for(std::string_view extension) {
    if (extension == ".jpeg") return PictureFormat::jpeg;
    const auto index =
        std::ranges::find(picture_extensions, extension) - picture_extensions.begin();
    if (index == std::ssize(picture_extensions)) return std::nullopt;
    return static_cast<PictureFormat>(index);
}

void require_sides_within(int longest, std::string_view format, Size size) {
    if (std::max(size.width, size.height) <= longest) return;
    throw Error(fmt::format("a {} holds at most {} pixels a side, not {}x{}; write a PNG", format,
                            longest, size.width, size.height));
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
        case PictureFormat::bmp:
            return write_bmp(bands, sink);
        case PictureFormat::tga:
            return write_tga(bands, sink);
    }
}

std::string encode_picture(const Image& image, const PictureEncoding& encoding) {
    std::string file;
    write_picture(bands_of(image), encoding, [&](std::string_view bytes) { file += bytes; });
    return file;
}

std::string encode_png(const Image& image) { return encode_picture(image, {}); }

}  // namespace libmap
