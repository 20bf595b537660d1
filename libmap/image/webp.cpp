#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>
#include <memory>
#include <new>

#include "libmap/image/codec.hpp"
#include "libmap/image/readers.hpp"
#include "libmap/image/writers.hpp"

namespace libmap {
namespace {

const std::uint8_t* webp_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

Size webp_size(std::string_view bytes, const std::string& file) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(webp_data(bytes), bytes.size(), &features) != VP8_STATUS_OK)
        throw Error({file}, "the WebP's header is damaged or cut off");
    if (features.has_animation != 0) throw Error({file}, "an animated WebP cannot be read");
    return checked_image_size(features.width, features.height, file);
}

Image decode_webp(std::string_view bytes, const std::string& file) {
    Image image(PixelRect::of(webp_size(bytes, file)));
    const std::span<Rgba> pixels = image.values();
    if (WebPDecodeRGBAInto(webp_data(bytes), bytes.size(), &pixels.front().r, pixels.size_bytes(),
                           4 * image.bounds().width) == nullptr) {
        throw Error({file}, "the WebP is damaged or cut off");
    }
    return image;
}

WebPConfig webp_config(std::optional<int> quality) {
    WebPConfig config;
    if (WebPConfigInit(&config) == 0) throw Error("libwebp is not the version that was built with");
    if (!quality) {
        // On minimaps of The Mana World, level 3 takes three times as long to save 7%.
        WebPConfigLosslessPreset(&config, 1);
        return config;
    }
    config.quality = static_cast<float>(*quality);
    config.use_sharp_yuv = 1;  // A map's details are a pixel or two wide.
    return config;
}

}  // namespace

const ImageReader webp_reader{is_webp, webp_size, decode_webp};

void write_webp(const Bands& bands, std::optional<int> quality, const ByteSink& sink) {
    const auto [width, height] = bands.size;
    require_sides_within(WEBP_MAX_DIMENSION, "WebP", bands.size);
    const WebPConfig config = webp_config(quality);
    WebPPicture picture;
    WebPPictureInit(&picture);
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> pixels(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = width;
    picture.height = height;
    if (WebPPictureAlloc(&picture) == 0) throw std::bad_alloc();
    const auto gather = [&](PixelRect band, SourceRows rows, int) {
        for (int y = 0; y < band.height; ++y) {
            std::transform(rows.row(y), rows.row(y) + band.width,
                           picture.argb + std::ptrdiff_t{band.y + y} * picture.argb_stride,
                           [](Rgba p) -> std::uint32_t {
                               return std::uint32_t{p.a} << 24 | p.r << 16 | p.g << 8 | p.b;
                           });
        }
    };
    for_each_band(bands, gather, [](int) {});

    // The sink's exceptions must not cross C code, so the file is gathered first.
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> bytes(
        &file, WebPMemoryWriterClear);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &file;
    if (WebPEncode(&config, &picture) == 0) {
        throw Error(fmt::format("libwebp cannot hold {}x{} such pixels (its error {}); write a PNG",
                                width, height, static_cast<int>(picture.error_code)));
    }
    sink({reinterpret_cast<const char*>(file.mem), file.size});
}

}  // namespace libmap
