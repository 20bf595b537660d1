#include "libmap/formats/tiled/write/picture_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/cache.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"
#include "libmap/image/codec.hpp"

namespace libmap::tiled {
namespace {

std::string content_name(const Image& pixels, std::string_view label) {
    constexpr std::size_t longest = 32;
    std::string stem;
    for (const char c : to_lower(label.substr(0, longest))) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        if (plain || (!stem.empty() && stem.back() != '-')) stem += plain ? c : '-';
    }
    if (!stem.ends_with('-')) stem += stem.empty() ? "art-" : "-";
    const auto values = pixels.values();
    const std::uint64_t hash =
        hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    return fmt::format("{}{:016x}.png", stem,
                       hash_position(hash, pixels.bounds().width, pixels.bounds().height));
}

}  // namespace

Path PictureFiles::plain_file(const Picture& picture, std::string_view label, PixelRect part) {
    if (!picture.embedded() && !picture.key() && part.empty()) return picture.path();
    Image cut(PixelRect::of(part.size()));
    for (const PixelPos at : intersect(part, picture.pixels().bounds()))
        cut[at - part.corner()] = picture.pixels()[at];
    const Image& pixels = part.empty() ? picture.pixels() : cut;

    const std::string name = content_name(pixels, label);
    Path path = folder_ / path_from_utf8(name);
    if (std::none_of(files_.begin(), files_.end(),
                     [&](const FileContent& file) { return file.path == path; })) {
        files_.push_back(
            {path, *cache_.get<Bytes>("png " + name, [&] { return Bytes(encode_png(pixels)); })});
    }
    return path;
}

}  // namespace libmap::tiled
