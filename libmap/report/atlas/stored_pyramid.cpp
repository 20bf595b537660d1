#include "libmap/report/atlas/stored_pyramid.hpp"

#include <fmt/core.h>

#include <locale>
#include <sstream>

#include "libmap/core/file.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/image/resample.hpp"

namespace libmap {
namespace {

Path record_file(const Site& site, const std::string& prefix) {
    return site.folder / (prefix + "drawn-from.txt");
}

Size size_at_level(Size picture, int level) {
    const int shrink = 1 << (deepest_level(picture) - level);
    return {ceil_div(picture.width, shrink), ceil_div(picture.height, shrink)};
}

/// Calls `visit(file, corner)` for each tile of a level, for as long as it returns true.
template <class Visit>
bool for_each_tile(const Site& site, const StoredPyramid& pyramid, int level, const Visit& visit) {
    constexpr int side = pyramid_tile_side;
    const Size size = size_at_level(pyramid.size, level);
    for (const PixelPos at :
         PixelRect{0, 0, ceil_div(size.width, side), ceil_div(size.height, side)}) {
        const std::string name = pyramid_tile_name(level, at.x, at.y, pyramid.format);
        if (!visit(site.folder / (pyramid.prefix + name), PixelPos{at.x * side, at.y * side}))
            return false;
    }
    return true;
}

}  // namespace

std::optional<StoredPyramid> find_pyramid(const Site& site, const std::string& prefix) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(record_file(site, prefix), absent)) return std::nullopt;
    std::istringstream record{std::string(read_file(record_file(site, prefix)).view())};
    record.imbue(std::locale::classic());
    StoredPyramid found{prefix};
    std::string extension;
    record >> found.inputs >> found.area.x >> found.area.y >> found.area.width >>
        found.area.height >> found.size.width >> found.size.height >> extension;
    if (extension == extension_for(PictureFormat::webp)) found.format = PictureFormat::webp;
    const bool sound = record && !found.area.empty() && !PixelRect::of(found.size).empty() &&
                       std::max(found.size.width, found.size.height) <= picture_side_limit.most;
    return sound ? std::optional(found) : std::nullopt;
}

bool has_all_tiles(const Site& site, const StoredPyramid& pyramid) {
    const auto exists = [](const Path& file, PixelPos) {
        std::error_code absent;
        return std::filesystem::exists(file, absent);
    };
    for (int level = 0; level <= deepest_level(pyramid.size); ++level) {
        if (!for_each_tile(site, pyramid, level, exists)) return false;
    }
    return true;
}

StoredPyramid store_pyramid(const Site& site, const std::string& prefix, std::uint64_t inputs,
                            Drawing& drawing) {
    if (const auto old = find_pyramid(site, prefix)) remove_pyramid(site, *old);
    const View view = drawing.view();
    site.write_tiles(drawing, prefix);
    // Written last, the record says that all is there.
    site.write(record_file(site, prefix),
               fmt::format("{} {} {} {} {} {} {} {}\n", inputs, view.area.x, view.area.y,
                           view.area.width, view.area.height, view.size.width, view.size.height,
                           extension_for(site.encoding.format)));
    return {prefix, inputs, view.area, view.size, site.encoding.format};
}

void remove_pyramid(const Site& site, const StoredPyramid& pyramid) {
    std::error_code stays;  // A folder that holds more is meant to.
    std::filesystem::remove(record_file(site, pyramid.prefix), stays);
    for (int level = 0; level <= deepest_level(pyramid.size); ++level) {
        for_each_tile(site, pyramid, level, [&](const Path& file, PixelPos) {
            std::filesystem::remove(file, stays);
            if (std::filesystem::remove(file.parent_path(), stays))
                std::filesystem::remove(file.parent_path().parent_path(), stays);
            return true;
        });
    }
}

void paste_pyramid(const Site& site, const StoredPyramid& pyramid, Image& onto, PixelRect box) {
    const int deepest = deepest_level(pyramid.size);
    int level = 0;
    while (level < deepest && size_at_level(pyramid.size, level).width < box.width) ++level;
    // The resampler may read a pixel past the end.
    const Size size = size_at_level(pyramid.size, level);
    Image source({0, 0, size.width + 1, size.height + 1});
    for_each_tile(site, pyramid, level, [&](const Path& file, PixelPos corner) {
        const Image tile = decode_image(read_file(file).view(), utf8(file));
        const PixelRect part = intersect(
            {corner.x, corner.y, tile.bounds().width, tile.bounds().height}, PixelRect::of(size));
        kernels().blend(rows_of(source).from(corner), rows_of(tile), part.size(), 255);
        return true;
    });
    const double shrink = 1 << (deepest - level);
    Image shrunk(PixelRect::of(box.size()));
    Resampler({0, pyramid.size.width / shrink / box.width},
              {0, pyramid.size.height / shrink / box.height}, shrunk.bounds())
        .resize(rows_of(source), rows_of(shrunk));
    kernels().unpremultiply(shrunk.values().data(), shrunk.values().size());
    kernels().blend(rows_of(onto).from(box.corner()), rows_of(shrunk), box.size(), 255);
}

}  // namespace libmap
