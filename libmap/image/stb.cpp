// Every call to stb_image and stb_image_write.

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <climits>
#include <memory>

#include "libmap/image/codec.hpp"
#include "libmap/image/readers.hpp"
#include "libmap/image/writers.hpp"

namespace libmap {
namespace {

using StbWriter = int (*)(stbi_write_func* put, void* context, int width, int height, int channels,
                          const void* pixels);

void write_with_stb(StbWriter write, const Bands& bands, const ByteSink& sink) {
    const auto [width, height] = bands.size;
    if (std::int64_t{width} * height > picture_area_limit.most) {
        throw Error(
            fmt::format("{}x{} is past the limit of {} pixels for a BMP or TGA; write a PNG", width,
                        height, picture_area_limit.most));
    }
    const std::size_t channels = bands.opaque ? 3 : 4;
    std::string pixels(channels * width * height, '\0');
    const auto gather = [&](PixelRect band, SourceRows rows, int) {
        char* to = &pixels[channels * band.width * band.y];
        for (int y = 0; y < band.height; ++y) {
            for (const Rgba& pixel : std::span(rows.row(y), band.width))
                to = std::copy_n(reinterpret_cast<const char*>(&pixel), channels, to);
        }
    };
    for_each_band(bands, gather, [](int) {});

    // Exceptions must not cross C code, so the file is gathered first, in room that is enough for
    // a header and for padding or a run's length with every pixel.
    std::string file;
    file.reserve(256 + (channels + 1) * width * height);
    const auto put = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    };
    if (write(put, &file, width, height, static_cast<int>(channels), pixels.data()) == 0)
        throw Error(fmt::format("stb cannot write a picture of {}x{}", width, height));
    sink(file);
}

}  // namespace

Image decode_with_stb(std::string_view bytes, std::string_view format, const std::string& file) {
    Size size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)),
                              &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (!pixels)
        throw Error({file},
                    fmt::format("the picture is damaged, or an unknown kind of {}", format));
    Image image(PixelRect::of(size));
    std::copy_n(reinterpret_cast<const Rgba*>(pixels.get()), image.values().size(),
                image.values().begin());
    return image;
}

void write_bmp(const Bands& bands, const ByteSink& sink) {
    write_with_stb(stbi_write_bmp_to_func, bands, sink);
}

void write_tga(const Bands& bands, const ByteSink& sink) {
    require_sides_within(UINT16_MAX, "TGA", bands.size);
    write_with_stb(stbi_write_tga_to_func, bands, sink);
}

}  // namespace libmap
