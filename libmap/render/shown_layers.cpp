#include "libmap/render/shown_layers.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/meaning/layers.hpp"

namespace libmap {
namespace {

constexpr std::string_view buildings_layer = "buildings";

bool is_listed(const std::vector<std::string>& names, std::string_view name) {
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string& other) { return equal_ignoring_case(other, name); });
}

ShownLayer within(const ShownLayer& group, const Layer& layer) {
    const Rgba a = group.shading.tint;
    const Rgba b = layer.tint;
    const Rgba tint{div255(a.r * b.r), div255(a.g * b.g), div255(a.b * b.b), div255(a.a * b.a)};
    // Tiled does not hand a group's blend mode down.
    return {&layer,
            group.offset + layer.offset,
            {tint, group.shading.opacity * layer.opacity, layer.blend}};
}

/// `chosen` says whether the group that holds `layers` is to be drawn.
void gather_shown(const std::vector<Layer>& layers, const ShownLayer& group, bool chosen,
                  const RenderOptions& options, std::vector<ShownLayer>& shown) {
    for (const Layer& layer : layers) {
        if (is_listed(options.hide_layers, layer.name)) continue;
        const bool drawn = (chosen && layer.visible) || is_listed(options.show_layers, layer.name);
        if (layer.kind == LayerKind::group) {
            gather_shown(layer.children, within(group, layer), drawn, options, shown);
        } else if (drawn) {
            shown.push_back(within(group, layer));
        }
    }
}

}  // namespace

std::vector<ShownLayer> shown_layers(const Scene& scene, const RenderOptions& options) {
    std::vector<ShownLayer> shown;
    gather_shown(scene.layers, {}, options.show_layers.empty(), options, shown);
    return shown;
}

bool shows_buildings(const RenderOptions& options) {
    return !is_listed(options.hide_layers, buildings_layer) &&
           (options.show_layers.empty() || is_listed(options.show_layers, buildings_layer));
}

bool has_art(const Scene& scene) {
    const auto layers = all_layers(scene.layers);
    return !scene.tilesets.empty() || !scene.buildings.empty() ||
           std::any_of(layers.begin(), layers.end(),
                       [](const Layer* layer) { return static_cast<bool>(layer->picture); });
}

std::vector<std::string> drawn_collision_layers(const Scene& scene, const RenderOptions& options) {
    std::vector<std::string> names;
    if (options.cells_only || !has_art(scene)) return names;
    const std::vector<ShownLayer> shown = shown_layers(scene, options);
    const auto shows_tiles = [&](const Layer* layer) {
        const auto has_tiles = [](std::span<const Tile> tiles) {
            return std::any_of(tiles.begin(), tiles.end(), [](Tile tile) { return !tile.empty(); });
        };
        const auto rows = layer->tiles.stored();
        return std::any_of(shown.begin(), shown.end(),
                           [&](const ShownLayer& each) {
                               return each.layer == layer && each.shading.opacity > 0;
                           }) &&
               std::any_of(rows.begin(), rows.end(), has_tiles);
    };
    for (const Layer* layer : all_layers(scene.layers)) {
        if (!is_marker_layer(*layer, *scene.conventions) ||
            is_listed(options.show_layers, layer->name) || is_listed(names, layer->name))
            continue;
        const auto held = all_layers(layer->children);
        if (shows_tiles(layer) || std::any_of(held.begin(), held.end(), shows_tiles))
            names.push_back(layer->name);
    }
    return names;
}

std::vector<std::string> layer_names(const Scene& scene) {
    std::vector<std::string> names;
    for (const Layer* layer : all_layers(scene.layers)) names.push_back(layer->name);
    if (!scene.buildings.empty()) names.emplace_back(buildings_layer);
    return names;
}

}  // namespace libmap
