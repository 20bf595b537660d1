#include "libmap/formats/tiled/write/layer_data.hpp"

#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/tiles.hpp"

namespace libmap::tiled {
namespace {

constexpr int chunk_side = 16;

void set_size(Node& node, Size size) {
    node.set("width", std::to_string(size.width));
    node.set("height", std::to_string(size.height));
}

void splice_into(Node& holder, const TileGrid& tiles, TileRect area, Packing packing) {
    if (auto text = splice_tiles(holder.text.view(), tiles, area, packing))
        holder.set_text(std::move(*text));
}

/// Updates the chunks that there are, and adds one wherever a tile lies outside them all.
void update_chunks(Node& data, const TileGrid& after, const DataStyle& style) {
    const Packing packing = packing_of(data, style.source);
    auto covered = Grid<char, TileSpace>::sparse(after.bounds());
    for (Node& chunk : data.children) {
        if (chunk.name != "chunk") continue;
        const TileRect area = area_of(chunk, {}, style.source);
        splice_into(chunk, after, area, packing);
        for (const TilePos at : intersect(area, covered.bounds())) covered[at] = 1;
    }
    std::set<TilePos> missing;
    for (int y = after.bounds().y; y < after.bounds().bottom(); ++y) {
        if (after.is_untouched(y)) continue;
        for (const TilePos at : TileRect{after.bounds().x, y, after.bounds().width, 1}) {
            if (after[at].empty() || covered.value_or(at) != 0) continue;
            missing.insert({floor_div(at.x, chunk_side) * chunk_side,
                            floor_div(at.y, chunk_side) * chunk_side});
        }
    }
    if (!missing.empty()) data.set_text("");
    for (const TilePos corner : missing) {
        const TileRect area{corner.x, corner.y, chunk_side, chunk_side};
        Node& chunk = data.add("chunk");
        chunk.set("x", std::to_string(area.x));
        chunk.set("y", std::to_string(area.y));
        set_size(chunk, area.size());
        chunk.set_text(encode_tiles(after, area, packing, style.newline));
    }
}

}  // namespace

void update_layer_data(Node& layer, const TileGrid& before, const TileGrid& after,
                       const DataStyle& style) {
    const auto is_plain = [](const Node* data) {
        return data != nullptr && !trim(data->text.view()).empty();
    };
    if (!style.rewrite && !layer.source.empty()) {
        if (before == after) return;
        Node* data = layer.child("data");
        if (is_plain(data) && !style.chunked &&
            area_of(layer, style.old_bounds.size(), style.source) == after.bounds()) {
            splice_into(*data, after, after.bounds(), packing_of(*data, style.source));
            return;
        }
        if (before.empty() && read_layer_tiles(layer, style.old_bounds, style.source) == after)
            return;
    }
    if (layer.child("data") == nullptr) layer.children.push_back(style.model);
    Node& data = *layer.child("data");
    if (style.rewrite || !style.chunked || is_plain(&data)) {
        data = {.name = data.name, .attributes = data.attributes, .lead = data.lead};
    }
    layer.unset("x");
    layer.unset("y");
    if (!style.chunked || layer.find("width") == nullptr) set_size(layer, after.bounds().size());
    if (style.chunked) {
        update_chunks(data, after, style);
    } else {
        data.set_text(
            encode_tiles(after, after.bounds(), packing_of(data, style.source), style.newline));
    }
}

}  // namespace libmap::tiled
