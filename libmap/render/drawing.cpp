#include "libmap/render/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "libmap/core/parallel.hpp"
#include "libmap/image/codec.hpp"

namespace libmap {

void move_canvas(Canvas& canvas, PixelRect part) {
    if (canvas.image.bounds().size() != part.size())
        canvas.image = Image(PixelRect::of(part.size()));
    canvas.origin = part.corner();
}

Drawing::Drawing(RenderOptions options, std::string file)
    : options_(std::move(options)), file_(std::move(file)) {
    options_.threads = std::max(options_.threads, 1);
}

Size Drawing::size_for(PixelRect area) const {
    const Place place{file_};
    if (area.empty()) throw Error(place, "the picture would show nothing");
    // The time taken follows the map's area, however small the picture is.
    constexpr Limit extent{1 << 24, "pixels a side at full size"};
    extent.check(std::max(area.width, area.height), place);
    Limit{std::int64_t{1} << 40, "pixels at full size"}.check(
        std::int64_t{area.width} * area.height, place);
    constexpr PixelRect drawable{-(1 << 27), -(1 << 27), 1 << 28, 1 << 28};
    if (intersect(area, drawable) != area)
        throw Error(place, "the map lies too far out to be drawn");

    const double scale = options_.scale > 0
                             ? options_.scale
                             : double(options_.size) / std::max(area.width, area.height);
    const auto side = [&](int length) {
        const double pixels = std::clamp(std::round(length * scale), 1.0, 0x1p60);
        picture_side_limit.check(static_cast<std::int64_t>(pixels), place);
        return static_cast<int>(pixels);
    };
    return {side(area.width), side(area.height)};
}

Canvas Drawing::draw_whole() {
    const PixelRect whole = PixelRect::of(view_.size);
    picture_area_limit.check(static_cast<std::int64_t>(whole.area()), {file_});
    Canvas canvas{view_, Image(whole), {}};
    if (options_.threads == 1) {
        draw(canvas, 0);
        return canvas;
    }
    // One band for each thread, since a thread has to compose anew what another one has.
    const int height = ceil_div(whole.height, options_.threads);
    parallel_for(ceil_div(whole.height, height), options_.threads, [&](std::size_t i, int worker) {
        Canvas band;
        move_canvas(band, intersect({0, static_cast<int>(i) * height, whole.width, height}, whole));
        draw(band, worker);
        kernels().copy(rows_of(canvas.image).from(band.origin), rows_of(band.image),
                       band.part().size());
    });
    return canvas;
}

Bands Drawing::bands() {
    // Whether a picture is opaque is cheapest to see in its pixels, if there is room for them.
    constexpr std::size_t small_picture = 1 << 21;
    if (PixelRect::of(view_.size).area() <= small_picture) {
        const auto image = std::make_shared<Image>(draw_whole().image);
        Bands bands = bands_of(*image, options_.threads);
        bands.draw = [image, draw = bands.draw](PixelRect band, int worker) {
            return draw(band, worker);
        };
        return bands;
    }
    const auto canvases = std::make_shared<std::vector<Canvas>>(options_.threads);
    return {.size = view_.size,
            .opaque = options_.background.a == 255 || opaque(),
            .threads = options_.threads,
            .draw = [this, canvases](PixelRect band, int worker) -> SourceRows {
                Canvas& canvas = (*canvases)[worker];
                move_canvas(canvas, band);
                draw(canvas, worker);
                return rows_of(canvas.image);
            }};
}

}  // namespace libmap
