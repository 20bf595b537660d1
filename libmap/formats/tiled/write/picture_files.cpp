#include "libmap/formats/tiled/write/picture_files.hpp"

#include <fmt/core.h>

#include "libmap/core/cache.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"
#include "libmap/image/codec.hpp"

namespace libmap::tiled {
namespace {

std::uint64_t hash_pixels(const Image& pixels) {
    const auto values = pixels.values();
    const std::uint64_t hash =
        hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    return hash_position(hash, pixels.bounds().width, pixels.bounds().height);
}

std::string content_name(std::uint64_t hash, std::string_view label) {
    constexpr std::size_t longest = 32;
    std::string stem;
    for (const char c : to_lower(label.substr(0, longest))) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        if (plain || (!stem.empty() && stem.back() != '-')) stem += plain ? c : '-';
    }
    if (!stem.ends_with('-')) stem += stem.empty() ? "art-" : "-";
    return fmt::format("{}{:016x}.png", stem, hash);
}

}  // namespace

bool is_named_after_its_pixels(const Path& file) {
    const std::string name = utf8(file.filename());
    return name.ends_with(
        fmt::format("-{:016x}.png", hash_pixels(Picture::from_file(file).pixels())));
}

Path PictureFiles::plain_file(const Picture& picture, std::string_view label, PixelRect part) {
    if (!picture.embedded() && !picture.key() && part.empty()) return picture.path();
    Image cut(PixelRect::of(part.size()));
    for (const PixelPos at : intersect(part, picture.pixels().bounds()))
        cut[at - part.corner()] = picture.pixels()[at];
    const Image& pixels = part.empty() ? picture.pixels() : cut;

    const std::uint64_t hash = hash_pixels(pixels);
    const auto [known, is_new] =
        by_hash_.try_emplace(hash, folder_ / path_from_utf8(content_name(hash, label)));
    if (is_new) {
        const auto png = cache_.get<Bytes>(fmt::format("png {}", hash),
                                           [&] { return Bytes(encode_png(pixels)); });
        files_.push_back({known->second, *png});
    }
    return known->second;
}

}  // namespace libmap::tiled
