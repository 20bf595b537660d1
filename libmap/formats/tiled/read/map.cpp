#include "libmap/formats/tiled/read/map.hpp"

#include <algorithm>
#include <set>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/objects.hpp"
#include "libmap/formats/tiled/read/tileset.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"

namespace libmap::tiled {
namespace {

/// A few bytes can describe a large, empty layer; this bounds what all of them may cost.
constexpr Limit tiles_in_all{std::int64_t{1} << 30, "tiles in all layers together"};

Size read_size(const Node& node, std::optional<int> width, std::optional<int> height,
               const Reading& reading) {
    const Size size{reading.integer(node, "width", width, any_id),
                    reading.integer(node, "height", height, any_id)};
    const int longer = std::max(size.width, size.height);
    if (longer > limits::side.most) limits::side.check(longer, reading.place(node));
    return size;
}

Projection read_projection(const Node& root, const Reading& reading) {
    constexpr Range tile_side{1, 1 << 15};
    return {
        .orientation =
            static_cast<Orientation>(reading.choice(root, "orientation", orientation_names)),
        .tile = {reading.integer(root, "tilewidth", {}, tile_side),
                 reading.integer(root, "tileheight", {}, tile_side)},
        .stagger_x = equal_ignoring_case(root.get("staggeraxis"), "x"),
        .stagger_even = equal_ignoring_case(root.get("staggerindex"), "even"),
        .hex_side = reading.integer(root, "hexsidelength", 0, {-tile_side.high, tile_side.high})};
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

/// The smallest rectangle around the tiles that are not empty.
TileRect content_bounds(const TileGrid& tiles) {
    TileRect bounds;
    for (const TilePos at : tiles.bounds()) {
        if (!tiles[at].empty() && !bounds.contains(at)) bounds = unite(bounds, {at.x, at.y, 1, 1});
    }
    return bounds;
}

/// Lays the pieces of a layer's data on a grid of the map's size.
TileGrid assemble_tiles(std::vector<TileGrid> pieces, TileRect bounds) {
    if (pieces.size() == 1 && pieces.front().bounds() == bounds) return std::move(pieces.front());
    TileGrid tiles(bounds);
    for (const TileGrid& piece : pieces) {
        for (const TilePos at : intersect(piece.bounds(), bounds)) tiles[at] = piece[at];
    }
    return tiles;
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

class LayerReader {
public:
    LayerReader(Scene& map, const Reading& reading)
        : map_(map), reading_(reading), objects_(&map.tilesets) {}

    void read(const Node& root) {
        check_limits(root, 0);
        map_.layers = layers_in(root);
        if (map_.infinite) fit_bounds(root);
        if (map_.bounds.empty()) reading_.fail(root, "the map has no width or no height");
        tiles_in_all.check(static_cast<std::int64_t>(map_.bounds.area() * pieces_.size()),
                           reading_.place(root));
        auto pieces = pieces_.begin();
        for (Layer* layer : all_layers(map_.layers)) {
            if (layer->kind == LayerKind::tiles)
                layer->tiles = assemble_tiles(std::move(*pieces++), map_.bounds);
        }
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

    void fit_bounds(const Node& root) {
        TileRect content;
        for (const auto& pieces : pieces_) {
            for (const TileGrid& piece : pieces) content = unite(content, content_bounds(piece));
        }
        limits::side.check(std::max(content.width, content.height), reading_.place(root));
        map_.bounds = content.empty() ? unite(map_.bounds, {0, 0, 1, 1}) : content;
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
            .properties = reading_.properties(node),
            .place = reading_.place(node)};
        layer.tint = reading_.colour(node, "tintcolor").value_or(layer.tint);
        switch (layer.kind) {
            case LayerKind::tiles:
                pieces_.push_back(pieces_of(node));
                break;
            case LayerKind::objects:
                read_objects(node, layer);
                break;
            case LayerKind::image:
                read_image(node, layer);
                break;
            case LayerKind::group:
                layer.children = layers_in(node);
                break;
        }
        return layer;
    }

    std::vector<TileGrid> pieces_of(const Node& layer) {
        std::vector<TileGrid> pieces;
        const Node* data = layer.child("data");
        if (data == nullptr) return pieces;
        const Packing packing = packing_of(*data, reading_);
        const auto add = [&](const Node& holder, TileRect area) {
            const Place place = reading_.place(holder);
            tiles_in_all.check(tile_count_ += static_cast<std::int64_t>(area.area()), place);
            pieces.push_back(decode_tiles(holder.text.view(), packing, area, place));
        };
        for (const Node& chunk : data->children) {
            if (chunk.name == "chunk") add(chunk, area_of(chunk, {}, reading_));
        }
        if (!trim(data->text.view()).empty())
            add(*data, area_of(layer, map_.bounds.size(), reading_));
        return pieces;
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
        if (layer.offset == PixelPoint{})
            layer.offset = {reading_.number(node, "x", 0), reading_.number(node, "y", 0)};
    }

    Scene& map_;
    const Reading& reading_;
    ObjectReader objects_;
    std::vector<std::vector<TileGrid>> pieces_;  ///< For each tile layer, in drawing order.
    std::int64_t layer_count_ = 0;
    std::int64_t tile_count_ = 0;
};

}  // namespace

Packing packing_of(const Node& data, const Reading& reading) {
    constexpr std::array encodings{"xml"sv, "csv"sv, "base64"sv};
    constexpr std::array compressions{"none"sv, "zlib"sv, "gzip"sv, "zstd"sv};
    return {static_cast<Packing::Encoding>(reading.choice(data, "encoding", encodings)),
            static_cast<Compression>(reading.choice(data, "compression", compressions))};
}

TileRect area_of(const Node& node, Size unchunked, const Reading& reading) {
    const Size size = read_size(node, unchunked.width, unchunked.height, reading);
    constexpr Range position{-(1 << 20), 1 << 20};
    return {reading.integer(node, "x", 0, position), reading.integer(node, "y", 0, position),
            size.width, size.height};
}

Scene read_map(const Node& root, const Reading& reading) {
    Scene map{.projection = read_projection(root, reading),
              .bounds = TileRect::of(read_size(root, {}, {}, reading)),
              .infinite = reading.flag(root, "infinite", false),
              .render_order =
                  static_cast<RenderOrder>(reading.choice(root, "renderorder", render_order_names)),
              .background = reading.colour(root, "backgroundcolor").value_or(Rgba{}),
              .properties = reading.properties(root),
              .tilesets = read_tilesets(root, reading)};
    LayerReader(map, reading).read(root);
    return map;
}

}  // namespace libmap::tiled
