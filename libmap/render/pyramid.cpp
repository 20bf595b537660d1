#include "libmap/render/pyramid.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libmap/core/parallel.hpp"

namespace libmap {
namespace {

/// `view` at a `shrink`th of its size. It grows to whole pixels, so that all levels line up.
View shrunk_view(View view, int shrink) {
    const Size size{ceil_div(view.size.width, shrink), ceil_div(view.size.height, shrink)};
    const auto length = [shrink](int pixels, double scale) {
        return static_cast<int>(std::lround(1.0 * pixels * shrink / scale));
    };
    view.area = {view.area.x, view.area.y, length(size.width, view.scale_x()),
                 length(size.height, view.scale_y())};
    view.size = size;
    return view;
}

/// A tile at the picture's edge is filled up with transparent pixels.
std::string encode_pyramid_tile(const Canvas& canvas, const PictureEncoding& encoding) {
    Image tile({0, 0, pyramid_tile_side, pyramid_tile_side});
    kernels().copy(rows_of(tile), rows_of(canvas.image), canvas.part().size());
    return encode_picture(tile, encoding);
}

void write_pyramid_level(Drawing& drawing, int level, const PictureEncoding& encoding,
                         const PyramidSink& sink) {
    constexpr int side = pyramid_tile_side;
    const Size size = drawing.view().size;
    const std::size_t columns = ceil_div(size.width, side);
    std::vector<Canvas> canvases(drawing.options().threads);
    const auto write_tile = [&](std::size_t index, int worker) {
        const int x = static_cast<int>(index % columns);
        const int y = static_cast<int>(index / columns);
        Canvas& canvas = canvases[worker];
        move_canvas(canvas, intersect({x * side, y * side, side, side}, PixelRect::of(size)));
        drawing.draw(canvas, worker);
        sink(pyramid_tile_name(level, x, y, encoding.format),
             encode_pyramid_tile(canvas, encoding));
    };
    parallel_for(columns * ceil_div(size.height, side), drawing.options().threads, write_tile);
}

}  // namespace

int deepest_level(Size picture) {
    int level = 0;
    while (pyramid_tile_side << level < std::max(picture.width, picture.height)) ++level;
    return level;
}

std::string pyramid_tile_name(int level, int x, int y, PictureFormat format) {
    return fmt::format("{}/{}/{}{}", level, x, y, extension_for(format));
}

void write_pyramid(Drawing& drawing, const PictureEncoding& encoding, const PyramidSink& sink) {
    const View full = drawing.view();
    const int deepest = deepest_level(full.size);
    for (int level = 0; level <= deepest; ++level) {
        drawing.set_view(shrunk_view(full, 1 << (deepest - level)));
        write_pyramid_level(drawing, level, encoding, sink);
    }
}

}  // namespace libmap
