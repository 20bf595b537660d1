#include "libmap/render/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libmap/core/parallel.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/render/shown_layers.hpp"
#include "libmap/render/side_lines.hpp"

namespace libmap {
namespace {

/// What the picture shows, in the map's pixels.
PixelRect shown_area(const Scene& scene, const RenderOptions& options, const DrawList& list) {
    if (options.window) return *options.window;
    if (!options.crop) {
        const PixelRect own = pixel_bounds(scene);
        const PixelRect area = options.keep_overhang ? unite(own, drawn_bounds(list)) : own;
        // An infinite map with nothing on it.
        return area.empty() ? PixelRect::of(scene.projection.tile) : area;
    }
    const CellRect map = cell_bounds(scene);
    const auto [x, y, width, height] = *options.crop;
    const auto length = [](int start, int wanted, int end) {
        return static_cast<int>(
            std::clamp<std::int64_t>(std::int64_t{end} - start, 0, std::max(wanted, 0)));
    };
    const CellRect cells =
        intersect({x, y, length(x, width, map.right()), length(y, height, map.bottom())}, map);
    if (cells.empty()) {
        throw Error(
            {utf8(scene.file)},
            fmt::format("the crop {},{},{},{} holds none of the map's cells, which are {},{},{},{}",
                        x, y, width, height, map.x, map.y, map.width, map.height));
    }
    return box_of_cells(scene.projection, cells);
}

View make_view(const Scene& scene, const RenderOptions& options, const DrawList& list) {
    const Place place{utf8(scene.file)};
    const PixelRect area = shown_area(scene, options, list);
    if (area.empty()) throw Error(place, "the picture would show nothing");
    // The time taken follows the map's area, however small the picture is.
    constexpr Limit extent{1 << 24, "pixels a side at full size"};
    extent.check(std::max(area.width, area.height), place);
    Limit{std::int64_t{1} << 40, "pixels at full size"}.check(
        std::int64_t{area.width} * area.height, place);
    constexpr PixelRect drawable{-(1 << 27), -(1 << 27), 1 << 28, 1 << 28};
    if (intersect(area, drawable) != area)
        throw Error(place, "the map lies too far out to be drawn");

    const double scale = options.scale > 0
                             ? options.scale
                             : double(options.size) / std::max(area.width, area.height);
    const auto side = [&](int length) {
        const double pixels = std::clamp(std::round(length * scale), 1.0, 0x1p60);
        picture_side_limit.check(static_cast<std::int64_t>(pixels), place);
        return static_cast<int>(pixels);
    };
    return {scene.projection, cell_bounds(scene), area, {side(area.width), side(area.height)}};
}

}  // namespace

void move_canvas(Canvas& canvas, PixelRect part) {
    if (canvas.image.bounds().size() != part.size())
        canvas.image = Image(PixelRect::of(part.size()));
    canvas.origin = part.corner();
}

Renderer::Renderer(const Scene& scene, RenderOptions options)
    : scene_(scene), options_(std::move(options)) {
    options_.threads = std::max(options_.threads, 1);
    if (options_.cells_only || (!has_art(scene) && !scene.cells.empty())) {
        relief_.emplace(require_cells(scene));
    }
    list_ = std::make_unique<DrawList>(make_draw_list(scene, options_, !relief_));
    set_view(make_view(scene, options_, *list_));
}

void Renderer::set_view(const View& view) {
    view_ = view;
    overlays_.emplace(scene_, view_, options_.overlays, options_.legend);
    painters_.clear();
    painters_.resize(options_.threads);
}

Painter& Renderer::painter(int worker) {
    constexpr std::size_t megabyte = 1 << 20;
    if (!painters_[worker]) {
        const std::size_t budget = std::max(32 * megabyte / options_.threads, 4 * megabyte);
        painters_[worker] = std::make_unique<Painter>(
            *list_, view_, relief_ ? Rgba{} : options_.background, budget);
    }
    return *painters_[worker];
}

void Renderer::draw(Canvas& canvas, int worker) {
    canvas.view = view_;
    const std::span<Rgba> pixels = canvas.image.values();
    const auto paint = [&](Image& image) {
        painter(worker).paint(canvas.part(), rows_of(image));
        kernels().unpremultiply(image.values().data(), pixels.size());
    };
    if (relief_) {
        std::fill(pixels.begin(), pixels.end(), options_.background);
        tint_cells(canvas, [&](CellPos cell) { return relief_->stand_in(cell); });
        draw_side_lines(canvas, scene_.cells);
        if (!options_.figures.empty()) {
            Image figures(canvas.image.bounds());
            paint(figures);
            std::transform(figures.values().begin(), figures.values().end(), pixels.begin(),
                           pixels.begin(), blend_over);
        }
    } else {
        paint(canvas.image);
    }
    overlays_->draw(canvas);
}

Canvas Renderer::draw_whole() {
    const PixelRect whole = PixelRect::of(view_.size);
    picture_area_limit.check(static_cast<std::int64_t>(whole.area()), {utf8(scene_.file)});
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

Bands Renderer::bands() {
    const bool repetitive = view_.size == view_.area.size();
    // Whether a picture is opaque is cheapest to see in its pixels, if there is room for them.
    constexpr std::size_t small_picture = 1 << 21;
    if (PixelRect::of(view_.size).area() <= small_picture) {
        const auto image = std::make_shared<Image>(draw_whole().image);
        Bands bands = bands_of(*image, options_.threads);
        bands.repetitive = repetitive;
        bands.draw = [image, draw = bands.draw](PixelRect band, int worker) {
            return draw(band, worker);
        };
        return bands;
    }
    const auto canvases = std::make_shared<std::vector<Canvas>>(options_.threads);
    return {.size = view_.size,
            .opaque = options_.background.a == 255 || (!relief_ && painter(0).opaque()),
            .repetitive = repetitive,
            .threads = options_.threads,
            .draw = [this, canvases](PixelRect band, int worker) -> SourceRows {
                Canvas& canvas = (*canvases)[worker];
                move_canvas(canvas, band);
                draw(canvas, worker);
                return rows_of(canvas.image);
            }};
}

Canvas render_scene(const Scene& scene, const RenderOptions& options) {
    return Renderer(scene, options).draw_whole();
}

}  // namespace libmap
