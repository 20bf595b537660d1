#include "libmap/image/codec.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>
#include <memory>

#include "libmap/core/error.hpp"

namespace libmap {

Size decode_image_size(std::string_view bytes, const std::string& file) {
    Size size;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &size.width, &size.height,
                              nullptr) == 0) {
        throw Error({file}, "not a BMP, PNG, JPEG or TGA picture");
    }
    size.height = std::abs(size.height);
    return size;
}

Image decode_image(std::string_view bytes, const std::string& file) {
    Size size = decode_image_size(bytes, file);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (!pixels) throw Error({file}, "the picture is damaged");
    Image image(PixelRect::of(size));
    std::memcpy(static_cast<void*>(image.values().data()), pixels.get(),
                image.values().size_bytes());
    return image;
}

std::string encode_png(const Image& image) {
    std::string png;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, image.bounds().width, image.bounds().height, 4,
                           image.values().data(), 0);
    return png;
}

}  // namespace libmap
