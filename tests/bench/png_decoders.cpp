// Times our PNG decoder beside stb_image and libspng: bench-png FILE...
//
// It prints the seconds that each needs to decode all the files to RGBA, in that order. The three
// must give the same pixels.

#include <fmt/core.h>
#include <spng.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <memory>

#include "libmap/core/file.hpp"
#include "libmap/image/codec.hpp"
#include "tests/bench/best_seconds.hpp"

namespace {

using namespace libmap;
using Pixels = std::shared_ptr<const Rgba>;

Pixels by_us(std::string_view png) {
    const auto image = std::make_shared<Image>(decode_image(png, "the picture"));
    return {image, image->values().data()};
}

Pixels by_stb(std::string_view png) {
    Size size;
    stbi_uc* pixels =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                              static_cast<int>(png.size()), &size.width, &size.height, nullptr, 4);
    if (pixels == nullptr) throw Error("stb cannot decode a picture");
    return {reinterpret_cast<Rgba*>(pixels), stbi_image_free};
}

Pixels by_spng(std::string_view png) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> context(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(context.get(), png.data(), png.size());
    std::size_t length = 0;
    spng_decoded_image_size(context.get(), SPNG_FMT_RGBA8, &length);
    const auto bytes = std::make_shared_for_overwrite<std::uint8_t[]>(length);
    if (spng_decode_image(context.get(), bytes.get(), length, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS) !=
        0)
        throw Error("libspng cannot decode a picture");
    return {bytes, reinterpret_cast<const Rgba*>(bytes.get())};
}

/// The best of a few runs.
double seconds_of(Pixels (*decode)(std::string_view), std::string_view png, const Image& expected) {
    return best_seconds([&] { return decode(png); },
                        [&](const Pixels& pixels) {
                            return std::equal(expected.values().begin(), expected.values().end(),
                                              pixels.get());
                        });
}

}  // namespace

int main(int argc, char** argv) try {
    constexpr std::array decoders{by_us, by_stb, by_spng};
    std::array<double, decoders.size()> seconds{};
    for (const char* file : std::span(argv + 1, argv + argc)) {
        const Bytes png = read_file(file);
        const Image expected = decode_image(png.view(), file);
        for (std::size_t i = 0; i < decoders.size(); ++i)
            seconds[i] += seconds_of(decoders[i], png.view(), expected);
    }
    fmt::print("{} {} {}\n", seconds[0], seconds[1], seconds[2]);
} catch (const std::exception& error) {
    fmt::print(stderr, "bench-png: {}\n", error.what());
    return 2;
}
