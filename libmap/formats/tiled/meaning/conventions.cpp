#include "libmap/formats/tiled/meaning/conventions.hpp"

#include "libmap/core/text.hpp"
#include "libmap/scene/anchor.hpp"
#include "libmap/scene/collision_layer.hpp"

namespace libmap::tiled {
namespace {

void add_settings(const std::vector<Layer>& layers, LayerSetting outer,
                  const Projection& projection, std::string_view collision_name,
                  std::vector<LayerSetting>& settings) {
    for (const Layer& layer : layers) {
        const LayerSetting own{outer.offset + to_plane(projection, layer.offset),
                               outer.collision || is_collision_layer(layer, collision_name)};
        settings.push_back(own);
        add_settings(layer.children, own, projection, collision_name, settings);
    }
}

}  // namespace

void remove_property(Properties& properties, std::string_view name) {
    std::erase_if(properties,
                  [&](const Property& other) { return equal_ignoring_case(other.name, name); });
}

std::vector<LayerSetting> layer_settings(const Scene& map, const LoadOptions& options) {
    std::vector<LayerSetting> settings;
    add_settings(map.layers, {}, map.projection, options.collision_layer, settings);
    return settings;
}

std::vector<std::optional<std::size_t>> match_layers(const std::vector<Layer>& before,
                                                     const std::vector<Layer>& now) {
    std::vector<const Layer*> unmatched = all_layers(before);
    const std::vector<const Layer*> layers = all_layers(now);
    std::vector<std::optional<std::size_t>> matches(layers.size());
    const auto match_by = [&](auto alike) {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            for (std::size_t j = 0; j < unmatched.size() && !matches[i]; ++j) {
                const Layer* old = unmatched[j];
                if (old == nullptr || old->kind != layers[i]->kind || !alike(*old, *layers[i]))
                    continue;
                matches[i] = j;
                unmatched[j] = nullptr;
            }
        }
    };
    // Old files have no ids. A layer with no line was not read but made, whatever its id.
    match_by([](const Layer& a, const Layer& b) {
        return a.id == b.id && a.name == b.name && a.place.line == b.place.line;
    });
    match_by([](const Layer& a, const Layer& b) {
        return a.id == b.id && a.place.line == b.place.line;
    });
    match_by([](const Layer& a, const Layer& b) { return a.name == b.name; });
    return matches;
}

}  // namespace libmap::tiled
