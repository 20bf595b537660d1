#include "libmap/formats/tiled/read/tiles.hpp"

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"

namespace libmap::tiled {
namespace {

/// A few bytes can describe a large, empty layer; this bounds what all of them may cost.
constexpr Limit tiles_in_all{std::int64_t{1} << 30, "tiles in all layers together"};

/// The smallest rectangle around the tiles that are not empty.
TileRect content_bounds(const TileGrid& tiles) {
    TileRect bounds;
    for (const TilePos at : tiles.bounds()) {
        if (!tiles[at].empty() && !bounds.contains(at)) bounds = unite(bounds, {at.x, at.y, 1, 1});
    }
    return bounds;
}

/// How many tiles the rows of `bounds` have that the pieces touch.
std::int64_t tiles_to_store(const std::vector<TileGrid>& pieces, TileRect bounds) {
    std::vector<bool> touched(bounds.height);
    for (const TileGrid& piece : pieces) {
        const TileRect part = intersect(piece.bounds(), bounds);
        if (!part.empty()) std::fill_n(touched.begin() + (part.y - bounds.y), part.height, true);
    }
    return std::count(touched.begin(), touched.end(), true) * std::int64_t{bounds.width};
}

/// Lays the pieces of a layer's data on a grid of the map's size.
TileGrid assemble_tiles(std::vector<TileGrid> pieces, TileRect bounds) {
    if (pieces.size() == 1 && pieces.front().bounds() == bounds) return std::move(pieces.front());
    constexpr std::size_t small = 1 << 16;
    const bool scattered = bounds.area() > small && 2 * tiles_to_store(pieces, bounds) <
                                                        std::int64_t{bounds.width} * bounds.height;
    TileGrid tiles = scattered ? TileGrid::sparse(bounds) : TileGrid(bounds);
    for (const TileGrid& piece : pieces) {
        for (const TilePos at : intersect(piece.bounds(), bounds)) tiles[at] = piece[at];
    }
    return tiles;
}

/// The elements of all layers, in the order of `all_layers`.
void list_layer_nodes(const Node& parent, std::vector<const Node*>& nodes) {
    for (const Node& child : parent.children) {
        if (is_layer(child)) nodes.push_back(&child);
        if (child.name == "group") list_layer_nodes(child, nodes);
    }
}

/// A layer's chunks, or its data in one piece. `count` is of the tiles read so far.
std::vector<TileGrid> read_pieces(const Node& layer, Size map_size, std::int64_t& count,
                                  const Reading& reading) {
    std::vector<TileGrid> pieces;
    const Node* data = layer.child("data");
    if (data == nullptr) return pieces;
    const Packing packing = packing_of(*data, reading);
    const auto add = [&](const Node& holder, TileRect area) {
        const Place place = reading.place(holder);
        tiles_in_all.check(count += static_cast<std::int64_t>(area.area()), place);
        pieces.push_back(decode_tiles(holder.text.view(), packing, area, place));
    };
    for (const Node& chunk : data->children) {
        if (chunk.name == "unknowndata")
            reading.fail(chunk, "the layer's data is neither a list of tile ids nor base64 text");
        if (chunk.name == "chunk") add(chunk, area_of(chunk, {}, reading));
    }
    if (!trim(data->text.view()).empty()) add(*data, area_of(layer, map_size, reading));
    return pieces;
}

}  // namespace

Size read_size(const Node& node, std::optional<int> width, std::optional<int> height,
               const Reading& reading) {
    const Size size{reading.integer(node, "width", width, any_id),
                    reading.integer(node, "height", height, any_id)};
    const int longer = std::max(size.width, size.height);
    if (longer > limits::side.most) limits::side.check(longer, reading.place(node));
    return size;
}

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

TileGrid read_layer_tiles(const Node& layer, TileRect bounds, const Reading& reading) {
    std::int64_t count = 0;
    return assemble_tiles(read_pieces(layer, bounds.size(), count, reading), bounds);
}

void read_tiles(const Node& root, Scene& map, const Reading& reading,
                const std::vector<bool>& skipped) {
    std::vector<const Node*> nodes;
    list_layer_nodes(root, nodes);
    std::vector<std::pair<Layer*, std::vector<TileGrid>>> layers;
    std::int64_t count = 0;
    std::size_t index = 0;
    for (Layer* layer : all_layers(map.layers)) {
        const bool wanted = map.infinite || skipped.empty() || !skipped[index];
        const Node& node = *nodes[index++];
        if (layer->kind == LayerKind::tiles && wanted)
            layers.emplace_back(layer, read_pieces(node, map.bounds.size(), count, reading));
    }
    if (map.infinite) {
        TileRect content;
        for (const auto& [layer, pieces] : layers) {
            for (const TileGrid& piece : pieces) content = unite(content, content_bounds(piece));
        }
        limits::side.check(std::max(content.width, content.height), reading.place(root));
        map.bounds = content.empty() ? unite(map.bounds, {0, 0, 1, 1}) : content;
    }
    // In a finite map, a layer with no data may be filled whole at any time.
    std::int64_t stored = 0;
    for (const auto& [layer, pieces] : layers) {
        stored += map.infinite ? tiles_to_store(pieces, map.bounds)
                               : static_cast<std::int64_t>(map.bounds.area());
    }
    tiles_in_all.check(stored, reading.place(root));
    for (auto& [layer, pieces] : layers)
        layer->tiles = assemble_tiles(std::move(pieces), map.bounds);
}

}  // namespace libmap::tiled
