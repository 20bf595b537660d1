#include "libmap/formats/tiled/read/map.hpp"

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/inheritance.hpp"
#include "libmap/formats/tiled/read/objects.hpp"
#include "libmap/formats/tiled/read/tiles.hpp"
#include "libmap/formats/tiled/read/tileset.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"

namespace libmap::tiled {
namespace {

Projection read_projection(const Node& root, const Reading& reading) {
    constexpr Range tile_side{1, 1 << 15};
    constexpr Range either_way{-tile_side.high, tile_side.high};
    return {.orientation =
                static_cast<Orientation>(reading.choice(root, "orientation", orientation_names)),
            .tile = {reading.integer(root, "tilewidth", {}, tile_side),
                     reading.integer(root, "tileheight", {}, tile_side)},
            .stagger_x = equal_ignoring_case(root.get("staggeraxis"), "x"),
            .stagger_even = equal_ignoring_case(root.get("staggerindex"), "even"),
            .hex_side = reading.integer(root, "hexsidelength", 0, either_way),
            .skew = {reading.integer(root, "skewx", 0, either_way),
                     reading.integer(root, "skewy", 0, either_way)}};
}

std::vector<TilesetUse> read_tilesets(const Node& root, const Reading& reading) {
    std::vector<TilesetUse> tilesets;
    for (const Node& child : root.children) {
        if (child.name == "tileset") tilesets.push_back(read_tileset_use(child, reading));
    }
    std::stable_sort(
        tilesets.begin(), tilesets.end(),
        [](const TilesetUse& a, const TilesetUse& b) { return a.first_id < b.first_id; });
    return tilesets;
}

/// Old files have no object ids. Those objects get the lowest that are free.
void number_objects(std::vector<Layer>& layers) {
    std::vector<Object*> unnumbered;
    std::vector<int> used;
    for (Layer* layer : all_layers(layers)) {
        for (Object& object : layer->objects) {
            if (object.id == 0) unnumbered.push_back(&object);
            used.push_back(object.id);
        }
    }
    if (unnumbered.empty()) return;
    std::sort(used.begin(), used.end());
    int id = 0;
    for (Object* object : unnumbered) {
        do ++id;
        while (std::binary_search(used.begin(), used.end(), id));
        object->id = id;
    }
}

/// Like Tiled, takes a mode that it does not know for the normal one.
BlendMode blend_mode_of(const Node& layer) {
    const auto* name =
        std::find(blend_mode_names.begin(), blend_mode_names.end(), layer.get("mode"));
    return name != blend_mode_names.end() ? static_cast<BlendMode>(name - blend_mode_names.begin())
                                          : BlendMode::normal;
}

class LayerReader {
public:
    LayerReader(Scene& map, const Reading& reading)
        : map_(map), reading_(reading), objects_(&map.tilesets) {}

    void read(const Node& root) {
        check_limits(root, 0);
        map_.layers = layers_in(root);
        number_objects(map_.layers);
    }

private:
    void check_limits(const Node& parent, int depth) {
        limits::nesting.check(depth, reading_.place(parent));
        for (const Node& child : parent.children) {
            if (child.name == "unknownlayer")
                reading_.fail(
                    child, "the layer's type is none of tilelayer, objectgroup, imagelayer, group");
            if (!is_layer(child)) continue;
            limits::layers.check(++layer_count_, reading_.place(child));
            if (child.name == "group") check_limits(child, depth + 1);
        }
    }

    std::vector<Layer> layers_in(const Node& parent) {
        std::vector<Layer> layers;
        for (const Node& child : parent.children) {
            if (is_layer(child)) layers.push_back(layer_from(child));
        }
        return layers;
    }

    Layer layer_from(const Node& node) {
        const auto* kind = std::find(layer_kind_names.begin(), layer_kind_names.end(), node.name);
        Layer layer{
            .kind = static_cast<LayerKind>(kind - layer_kind_names.begin()),
            .id = reading_.integer(node, "id", 0, any_id),
            .name = std::string(node.get("name")),
            .type = std::string(class_of(node)),
            .visible = reading_.flag(node, "visible", true),
            .opacity = std::clamp(reading_.number(node, "opacity", 1), 0.0, 1.0),
            .offset = {reading_.number(node, "offsetx", 0), reading_.number(node, "offsety", 0)},
            .properties =
                with_inherited(reading_.properties(node), {"layer", class_of(node)}, reading_),
            .place = reading_.place(node),
            .locked = parse_bool(node.get("locked")).value_or(false),
            .blend = blend_mode_of(node)};
        layer.tint = reading_.colour(node, "tintcolor").value_or(layer.tint);
        if (layer.kind == LayerKind::objects) read_objects(node, layer);
        if (layer.kind == LayerKind::image) read_image(node, layer);
        if (layer.kind == LayerKind::group) layer.children = layers_in(node);
        return layer;
    }

    void read_objects(const Node& node, Layer& layer) {
        layer.sort_by_y = node.get("draworder") != "index";
        layer.objects.reserve(node.children.size());
        for (const Node& child : node.children) {
            if (child.name == "object") layer.objects.push_back(objects_.read(child, reading_));
        }
    }

    void read_image(const Node& node, Layer& layer) {
        layer.picture = reading_.picture(node);
        layer.repeat_x = reading_.flag(node, "repeatx", false);
        layer.repeat_y = reading_.flag(node, "repeaty", false);
        // Before Tiled 0.15 this was how an image layer was moved.
        if (layer.offset == PixelPoint{} && node.find("offsetx") == nullptr)
            layer.offset = {reading_.number(node, "x", 0), reading_.number(node, "y", 0)};
    }

    Scene& map_;
    const Reading& reading_;
    ObjectReader objects_;
    std::int64_t layer_count_ = 0;
};

}  // namespace

Scene read_map(const Node& root, const Reading& reading) {
    Scene map{.projection = read_projection(root, reading),
              .bounds = TileRect::of(read_size(root, {}, {}, reading)),
              .infinite = reading.flag(root, "infinite", false),
              .render_order =
                  static_cast<RenderOrder>(reading.choice(root, "renderorder", render_order_names)),
              .background = reading.colour(root, "backgroundcolor").value_or(Rgba{}),
              .properties = reading.effective_properties(root, "map"),
              .tilesets = read_tilesets(root, reading)};
    if (map.bounds.empty() && !map.infinite)
        reading.fail(root, "the map has no width or no height");
    if (const Projection& grid = map.projection;
        grid.orientation == Orientation::oblique &&
        grid.skew.x * grid.skew.y == grid.tile.width * grid.tile.height)
        reading.fail(root, "the map's skewx and skewy flatten it into a line");
    LayerReader(map, reading).read(root);
    return map;
}

}  // namespace libmap::tiled
