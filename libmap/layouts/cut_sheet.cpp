#include "libmap/layouts/cut_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/image/blit.hpp"
#include "libmap/tiling/compose/patchwork.hpp"

namespace libmap::layouts {
namespace {

Swatches swatches_of(const Image& tile) {
    const auto [width, height] = tile.bounds().size();
    // The start and the length of the first, the middle and the last stretch along a side.
    const auto stretch = [](int which, int side) {
        const int depth = std::max(side / 8, 1);
        return which == 1 ? std::pair(side * 3 / 8, std::max(side / 4, 1))
                          : std::pair(which == 0 ? 0 : side - depth, depth);
    };
    constexpr std::array<PixelPos, 9> stretches{
        {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}, {1, 1}}};
    Swatches swatches;
    for (std::size_t i = 0; i < swatches.size(); ++i) {
        const auto [x, across] = stretch(stretches[i].x, width);
        const auto [y, down] = stretch(stretches[i].y, height);
        swatches[i] = mean_of(tile, {x, y, across, down});
    }
    return swatches;
}

}  // namespace

CutSheet::CutSheet(const Picture& picture, const SheetOptions& options)
    : tileset_{.name = options.name,
               .tile_size = options.tile,
               .sheet = picture,
               .margin = options.margin,
               .spacing = options.spacing} {
    const auto [width, height] = options.tile;
    if (std::min(width, height) < 2 || std::min(options.margin, options.spacing) < 0)
        refuse("a tile needs 2 pixels a side, and a margin or spacing cannot be negative");
    const Size size = picture.size();
    whole_ = true;
    const auto fitting = [&](std::int64_t length, std::int64_t side) {
        const std::int64_t room =
            std::max<std::int64_t>(length - options.margin + options.spacing, 0);
        const std::int64_t step = side + options.spacing;
        whole_ &= room % step <= std::int64_t{options.margin} + options.spacing;
        return static_cast<int>(room / step);
    };
    bounds_ = {0, 0, fitting(size.width, width), fitting(size.height, height)};
    if (bounds_.empty()) {
        refuse(fmt::format("its {}x{} pixels hold no tile of {}x{}", size.width, size.height, width,
                           height));
    }
    sheet_tile_limit.check(static_cast<std::int64_t>(bounds_.area()), place());
    tileset_.columns = bounds_.width;
    tileset_.tile_count = static_cast<int>(bounds_.area());
    for (const TilePos at : bounds_) {
        const PixelRect part{options.margin + at.x * width + at.x * options.spacing,
                             options.margin + at.y * height + at.y * options.spacing, width,
                             height};
        const Image& tile = tiles_.emplace_back(crop_image(picture.pixels(), part));
        swatches_.push_back(swatches_of(tile));
        blank_.push_back(std::all_of(tile.values().begin(), tile.values().end(),
                                     [](Rgba colour) { return colour.a == 0; }));
    }
}

Rgba mean_of(const Image& image, PixelRect part) {
    tiling::ColourSum sum;
    for (const PixelPos pixel : part) sum.add(image[pixel], 1);
    return sum.divided_by(static_cast<std::int64_t>(part.area()));
}

Terrain terrain_like(std::string name, const Image& plain, int icon) {
    Rgba colour = tiling::mean_colour(plain);
    colour.a = 255;
    return {.name = std::move(name), .colour = colour, .icon = icon};
}

void mark_lone(TileInfo& info) {
    info.probability = 0;
    set_property(info.properties, {std::string(lone_property), "true", "bool"});
}

}  // namespace libmap::layouts
