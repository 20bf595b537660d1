#include "libmap/meaning/new_content.hpp"

#include <algorithm>

namespace libmap {
namespace {

/// The shortest text that the first of the globs fits.
std::string example_of(const Globs& globs) {
    std::string text;
    if (globs.empty()) return text;
    const std::string& glob = globs.front();
    for (std::size_t i = 0; i < glob.size(); ++i) {
        if (glob[i] == '\\' && i + 1 < glob.size()) {
            text += glob[++i];
        } else if (glob[i] != '*') {
            text += glob[i] == '?' ? '_' : glob[i];
        }
    }
    return text;
}

std::size_t chosen_objects(const Selector& selector, const Scene& scene, const LayerView& view) {
    const std::vector<Object>& objects = view.layer->objects;
    return std::count_if(objects.begin(), objects.end(), [&](const Object& object) {
        return holds(selector, Subject::of(scene, view, object));
    });
}

}  // namespace

std::string conventions_name(const Conventions& conventions) {
    const Path& config = conventions.declaration.config;
    return config.empty() ? "the built-in conventions" : utf8(config);
}

std::optional<std::size_t> home_layer(Scene& scene, const Selector& selector, LayerKind kind,
                                      const std::string& name) {
    std::optional<std::size_t> best;
    std::size_t most = 0;
    const std::vector<LayerView> views = layer_views(scene);
    for (std::size_t i = 0; i < views.size(); ++i) {
        if (views[i].layer->kind != kind || !admits(selector, scene, views[i]) ||
            role_of(views[i].layer->properties) == roles::buildings)
            continue;
        if (const std::size_t count = chosen_objects(selector, scene, views[i]); count >= most) {
            best = i;
            most = count;
        }
    }
    if (best) return best;

    const std::string asked = example_of(selector.layer);
    Layer& added = add_tile_layer(scene, asked.empty() ? name : asked);
    added.kind = kind;
    added.visible = selector.visible.value_or(kind != LayerKind::tiles);
    if (kind != LayerKind::tiles) added.tiles = {};
    if (admits(selector, scene, layer_views(scene).back())) return views.size();
    scene.layers.pop_back();
    return std::nullopt;
}

Object object_for(const Selector& selector, const Scene& scene, const LayerView& view) {
    Object made{.name = example_of(selector.name), .type = example_of(selector.type)};
    for (const Selector::Condition& asked : selector.where) {
        const std::string value = example_of(asked.values);
        made.properties.push_back(
            {example_of({asked.name}), value, value == "true" || value == "false" ? "bool" : ""});
    }
    for (const Object& other : view.layer->objects) {
        if (!other.tile.empty() || !holds(selector, Subject::of(scene, view, other))) continue;
        if (matches_glob(escape_glob(made.type), other.type)) made.type = other.type;
        for (Property& property : made.properties) {
            const Property* model = find_property(other.properties, property.name);
            if (model != nullptr && !model->inherited) property = *model;
        }
        break;
    }
    return made;
}

}  // namespace libmap
