#include "libmap/render/world_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "libmap/core/parallel.hpp"

namespace libmap {
namespace {

/// A whole row of maps may be in the making at once.
constexpr std::size_t budget_for_each_map = 4 << 20;

PixelRect moved_by(PixelRect rect, PixelPos by) {
    return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

enum class Rounding : std::uint8_t { outwards, inwards };

/// The pixels of a picture that show `rect` of what its view looks at.
PixelRect pixels_showing(const View& view, PixelRect rect, Rounding rounding) {
    const PixelRect seen = intersect(rect, view.area);
    if (seen.empty()) return {};
    const auto edge = [](std::int64_t at, int pixels, int length, bool up) {
        return static_cast<int>((at * pixels + (up ? length - 1 : 0)) / length);
    };
    const bool out = rounding == Rounding::outwards;
    const auto [x, y, width, height] = view.area;
    const int left = edge(seen.x - x, view.size.width, width, !out);
    const int top = edge(seen.y - y, view.size.height, height, !out);
    return {left, top, edge(seen.right() - x, view.size.width, width, out) - left,
            edge(seen.bottom() - y, view.size.height, height, out) - top};
}

/// For a pixel that straddles a map's edge. Its two colours come from different parts of it, so
/// neither hides the other: Porter and Duff's "over" would leave a see-through seam.
Rgba blend_beside(Rgba top, Rgba under) {
    constexpr int rounding_loss = 2;  // Of the up to four shares that meet in a corner.
    const int rest = std::min<int>(under.a, 255 - top.a);
    const int alpha = top.a + rest;
    if (rest == 0) return top;
    const auto mean = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * top.a + b * rest + alpha / 2) / alpha);
    };
    return {mean(top.r, under.r), mean(top.g, under.g), mean(top.b, under.b),
            static_cast<std::uint8_t>(alpha < 255 - rounding_loss ? alpha : 255)};
}

/// Puts a colour under the part of each pixel that `bounds`, in the world's pixels, covers.
void put_background_under(Canvas& map, const View& world, PixelRect bounds, Rgba colour) {
    const auto share = [](int pixel, double from, double to) {
        return std::clamp(std::min(pixel + 1.0, to) - std::max(pixel + 0.0, from), 0.0, 1.0);
    };
    const PixelRect seen = moved_by(bounds, PixelPos{} - world.area.corner());
    for (const PixelPos at : map.part()) {
        const double covered =
            share(at.x, seen.x * world.scale_x(), seen.right() * world.scale_x()) *
            share(at.y, seen.y * world.scale_y(), seen.bottom() * world.scale_y());
        Rgba& pixel = map.image[at - map.origin];
        const double bare = std::max(covered - pixel.a / 255.0, 0.0);
        pixel = blend_beside(pixel, {colour.r, colour.g, colour.b,
                                     static_cast<std::uint8_t>(std::lround(bare * colour.a))});
    }
}

void lay_map_on(Canvas& world, const Canvas& map, PixelRect filled) {
    const PixelRect part = map.part();
    for (int y = 0; y < part.height; ++y) {
        const Rgba* top = rows_of(map.image).row(y);
        Rgba* under = rows_of(world.image).from(map.origin - world.origin).row(y);
        for (int x = 0; x < part.width; ++x) {
            if (top[x].a == 255 || under[x].a == 0) {
                under[x] = top[x];
            } else if (filled.contains({part.x + x, part.y + y})) {
                under[x] = blend_over(top[x], under[x]);
            } else {
                under[x] = blend_beside(top[x], under[x]);
            }
        }
    }
}

}  // namespace

PixelPos offset_in_world(const Scene& scene) {
    // The content of an infinite map may start anywhere: its position is that of its origin.
    const PixelRect from_origin =
        scene.infinite ? pixel_bounds(scene.projection, TileRect::of(scene.bounds.size()))
                       : pixel_bounds(scene);
    return scene.position.value_or(PixelPos{}) - from_origin.corner();
}

PixelRect bounds_in_world(const Scene& scene) {
    return moved_by(pixel_bounds(scene), offset_in_world(scene));
}

void extend_legend(std::vector<LegendEntry>& legend, const Scene& scene, const Overlays& overlays) {
    for (LegendEntry& entry : overlay_legend(scene, overlays)) {
        const auto same = [&](const LegendEntry& other) { return other.text == entry.text; };
        if (std::none_of(legend.begin(), legend.end(), same)) legend.push_back(std::move(entry));
    }
}

WorldRenderer::WorldRenderer(std::span<const Scene* const> scenes, const WorldRenderOptions& wanted,
                             const std::string& file)
    : Drawing(wanted.render, file), maps_(scenes.size()), scratch_(options().threads) {
    parallel_for(scenes.size(), options().threads, [&](std::size_t index, int) {
        const Scene& scene = *scenes[index];
        RenderOptions own = options();
        own.scale = 0;  // The view that counts is set below.
        own.size = 1;
        own.legend = false;
        own.background = {};
        PlacedMap& map = maps_[index];
        map.scene = &scene;
        map.renderer = std::make_unique<Renderer>(scene, own, budget_for_each_map);
        if (wanted.own_backgrounds) map.background = scene.background;
        map.drawn = unite(bounds_in_world(scene),
                          moved_by(map.renderer->art_bounds(), offset_in_world(scene)));
    });
    PixelRect area;
    for (const PlacedMap& map : maps_) {
        area = unite(area, options().keep_overhang ? map.drawn : bounds_in_world(*map.scene));
        extend_legend(legend_, *map.scene, options().overlays);
    }
    WorldRenderer::set_view({.area = area, .size = size_for(area)});
}

void WorldRenderer::set_view(const View& view) {
    view_ = view;
    for (PlacedMap& map : maps_) {
        const Scene& scene = *map.scene;
        map.renderer->set_view({scene.projection, cell_bounds(scene),
                                moved_by(view.area, PixelPos{} - offset_in_world(scene)),
                                view.size});
        map.touched = pixels_showing(view, map.drawn, Rounding::outwards);
        map.filled = pixels_showing(view, bounds_in_world(scene), Rounding::inwards);
    }
}

void WorldRenderer::draw(Canvas& canvas, int worker) {
    const PixelRect part = canvas.part();
    const std::span<Rgba> pixels = canvas.image.values();
    std::fill(pixels.begin(), pixels.end(), Rgba{});
    for (PlacedMap& map : maps_) {
        // Parts are drawn from the top down.
        if (map.touched.bottom() <= part.y) map.renderer->rest(worker);
        const PixelRect shared = intersect(map.touched, part);
        if (shared.empty()) continue;
        move_canvas(scratch_[worker], shared);
        map.renderer->draw_art(scratch_[worker], worker);
        if (map.background.a > 0)
            put_background_under(scratch_[worker], view_, bounds_in_world(*map.scene),
                                 map.background);
        lay_map_on(canvas, scratch_[worker], map.filled);
    }
    if (const Rgba background = options().background; background.a > 0) {
        for (Rgba& pixel : pixels) pixel = blend_over(pixel, background);
    }
    // Overlays come last, since the label of a door at a map's edge reaches over the next map.
    constexpr int longest_label = 1024;
    for (const PlacedMap& map : maps_) {
        if (!intersect(map.touched.grown(longest_label), part).empty())
            map.renderer->draw_overlays(canvas);
    }
    canvas.view = view_;
    if (options().legend) draw_legend(canvas, legend_);
}

}  // namespace libmap
