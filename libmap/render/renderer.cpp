#include "libmap/render/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

Renderer::Renderer(const Scene& scene, RenderOptions wanted, std::size_t budget)
    : Drawing(std::move(wanted), utf8(scene.file)), scene_(scene), budget_(budget) {
    if (options().cells_only || (!has_art(scene) && !scene.cells.empty())) {
        relief_.emplace(require_cells(scene));
    }
    list_ = std::make_unique<DrawList>(make_draw_list(scene, options(), !relief_));
    const PixelRect area = shown_area(scene, options(), *list_);
    Renderer::set_view({scene.projection, cell_bounds(scene), area, size_for(area)});
}

void Renderer::set_view(const View& view) {
    view_ = view;
    overlays_.emplace(scene_, view_, options().overlays, options().legend);
    painters_.clear();
    painters_.resize(options().threads);
}

Painter& Renderer::painter(int worker) {
    if (!painters_[worker]) {
        painters_[worker] =
            std::make_unique<Painter>(*list_, view_, relief_ ? Rgba{} : options().background,
                                      std::max(budget_ / options().threads, budget_ / 8));
    }
    return *painters_[worker];
}

bool Renderer::opaque() { return !relief_ && painter(0).opaque(); }

void Renderer::draw(Canvas& canvas, int worker) {
    draw_art(canvas, worker);
    draw_overlays(canvas);
}

void Renderer::draw_art(Canvas& canvas, int worker) {
    canvas.view = view_;
    const std::span<Rgba> pixels = canvas.image.values();
    const auto paint = [&](Image& image) {
        painter(worker).paint(canvas.part(), rows_of(image));
        kernels().unpremultiply(image.values().data(), pixels.size());
    };
    if (!relief_) return paint(canvas.image);

    std::fill(pixels.begin(), pixels.end(), options().background);
    tint_cells(canvas, [&](CellPos cell) { return relief_->stand_in(cell); });
    draw_side_lines(canvas, scene_.cells);
    if (options().figures.empty()) return;
    Image figures(canvas.image.bounds());
    paint(figures);
    std::transform(figures.values().begin(), figures.values().end(), pixels.begin(), pixels.begin(),
                   blend_over);
}

void Renderer::draw_overlays(Canvas& canvas) const {
    canvas.view = view_;
    overlays_->draw(canvas);
}

Canvas render_scene(const Scene& scene, const RenderOptions& options) {
    return Renderer(scene, options).draw_whole();
}

}  // namespace libmap
