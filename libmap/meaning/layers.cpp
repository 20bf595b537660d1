#include "libmap/meaning/layers.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/meaning/int_grid.hpp"
#include "libmap/scene/anchor.hpp"

namespace libmap {
namespace {

bool is_dressing(const Layer& layer) { return has_flag(layer.properties, dressing_key); }

bool is_collision_layer(const Layer& layer, const Conventions& conventions) {
    if (!conventions.has_builtin_cells() || is_dressing(layer)) return false;
    if (role_of(layer.properties) == roles::collision) return true;
    const Globs& chosen = conventions.declaration.collision_layers;
    if (chosen.empty()) return names_layer("collision", layer.name);
    return std::any_of(chosen.begin(), chosen.end(),
                       [&](const std::string& glob) { return names_layer(glob, layer.name); });
}

/// A game may block with every tile on a layer of trees or walls, which is art all the same. So a
/// layer counts as markers only if it is hidden, or its whole name says so.
bool is_named_as_markers(const Layer& layer) {
    static const Globs names{"collision", "collisions", "blocking", "blocked", "collide", "meta"};
    if (is_dressing(layer)) return false;
    return !layer.visible || is_int_grid(layer) || matches_any(names, trim(layer.name));
}

void add_views(const std::vector<Layer>& layers, const LayerView& outer, const Scene& scene,
               std::vector<LayerView>& views) {
    for (const Layer& layer : layers) {
        LayerView own{
            &layer,
            outer.names,
            outer.offset + to_plane(scene.projection, layer.offset),
            outer.visible && layer.visible,
            outer.collision || (!outer.dressing && is_collision_layer(layer, *scene.conventions)),
            outer.dressing || is_dressing(layer)};
        own.names.push_back(trim(layer.name));
        views.push_back(own);
        add_views(layer.children, own, scene, views);
    }
}

void add_marker_names(const std::vector<Layer>& layers, const Conventions& conventions,
                      std::vector<std::string>& names) {
    for (const Layer& layer : layers) {
        // What cannot be seen need not be hidden, and art may have its name.
        if (layer.opacity == 0) continue;
        // A group stands for what it holds, whose names layers of art may have too.
        if (is_marker_layer(layer, conventions)) {
            names.push_back(layer.name);
        } else {
            add_marker_names(layer.children, conventions, names);
        }
    }
}

}  // namespace

std::string_view role_of(const Properties& properties) {
    const Property* role = find_property(properties, role_key);
    return role != nullptr ? std::string_view(role->value) : std::string_view();
}

Property role_property(std::string_view role) { return {std::string(role_key), std::string(role)}; }

Layer& add_layer_with_role(Scene& scene, LayerKind kind, std::string_view role, std::string name) {
    Layer& layer = add_tile_layer(scene, std::move(name));
    layer.kind = kind;
    layer.properties = {role_property(role)};
    if (kind != LayerKind::tiles) layer.tiles = {};
    return layer;
}

std::vector<LayerView> layer_views(const Scene& scene) {
    std::vector<LayerView> views;
    add_views(scene.layers, {}, scene, views);
    return views;
}

bool names_layer(std::string_view glob, std::string_view name) {
    return equal_ignoring_case(trim(glob), trim(name)) || matches_glob(trim(glob), trim(name));
}

bool is_marker_layer(const Layer& layer, const Conventions& conventions) {
    if (is_collision_layer(layer, conventions) || role_of(layer.properties) == roles::collision)
        return true;
    const auto reads_layer = [&](const CellEntry& entry) {
        return entry.tiles && matches_any(entry.tiles->layer, trim(layer.name));
    };
    return std::ranges::any_of(conventions.cells, reads_layer) && is_named_as_markers(layer);
}

std::vector<std::string> marker_layer_names(const Scene& scene) {
    std::vector<std::string> names;
    add_marker_names(scene.layers, *scene.conventions, names);
    return names;
}

TileRect tiles_under(const Projection& projection, CellRect cells) {
    if (cells.empty()) return {};
    const TilePos first = tile_of(projection, cells.corner());
    const TilePos last = tile_of(projection, {cells.right() - 1, cells.bottom() - 1});
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

void remove_property(Properties& properties, std::string_view name) {
    std::erase_if(properties,
                  [&](const Property& other) { return equal_ignoring_case(other.name, name); });
}

Shape ground_shape(const Object& object, const Scene& scene, PlanePoint layer_offset) {
    const Projection& projection = scene.projection;
    Shape shape = object.shape;
    shape.position = shape.position + layer_offset;
    if (object.tile.empty()) return shape;
    if (projection.orientation == Orientation::isometric) return {.position = shape.position};
    const PixelPoint anchor = anchor_fraction(find_tile(scene.tilesets, object.tile), projection);
    Shape to_corner = shape;
    to_corner.kind = ShapeKind::polyline;
    to_corner.points = {{-anchor.x * shape.width, -anchor.y * shape.height}};
    shape.position = outline_of(projection, to_corner).front();
    return shape;
}

}  // namespace libmap
