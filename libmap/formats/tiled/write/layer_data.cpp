#include "libmap/formats/tiled/write/layer_data.hpp"

#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/map.hpp"

namespace libmap::tiled {
namespace {

constexpr int chunk_side = 16;

void set_size(Node& node, Size size) {
    node.set("width", std::to_string(size.width));
    node.set("height", std::to_string(size.height));
}

bool differ_within(const TileGrid& a, const TileGrid& b, TileRect area) {
    for (const TilePos at : area) {
        if (a.value_or(at) != b.value_or(at)) return true;
    }
    return false;
}

/// Updates the chunks that there are, and adds one wherever a tile lies outside them all.
void update_chunks(Node& data, const TileGrid& before, const TileGrid& after,
                   const DataStyle& style) {
    const Packing packing = packing_of(data, style.source);
    Grid<char, TileSpace> covered(after.bounds());
    for (Node& chunk : data.children) {
        if (chunk.name != "chunk") continue;
        const TileRect area = area_of(chunk, {}, style.source);
        if (differ_within(before, after, area))
            chunk.set_text(splice_tiles(chunk.text.view(), after, area, packing));
        for (const TilePos at : intersect(area, covered.bounds())) covered[at] = 1;
    }
    std::set<TilePos> missing;
    for (const TilePos at : after.bounds()) {
        if (covered[at] != 0 || after[at].empty()) continue;
        missing.insert(
            {floor_div(at.x, chunk_side) * chunk_side, floor_div(at.y, chunk_side) * chunk_side});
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
    if (!style.rewrite && before == after) return;
    if (layer.child("data") == nullptr) layer.children.push_back(style.model);
    Node& data = *layer.child("data");
    const bool plain = !trim(data.text.view()).empty();
    if (style.rewrite || (style.chunked ? plain : data.child("chunk") != nullptr)) {
        data.remove("chunk");
        data.set_text("");
        data.tail = {};
    }
    if (data.text.size() > 0 && plain &&
        area_of(layer, before.bounds().size(), style.source) == after.bounds()) {
        data.set_text(
            splice_tiles(data.text.view(), after, after.bounds(), packing_of(data, style.source)));
        return;
    }
    layer.unset("x");
    layer.unset("y");
    if (!style.chunked || layer.find("width") == nullptr) set_size(layer, after.bounds().size());
    if (style.chunked) {
        update_chunks(data, before, after, style);
    } else {
        data.children.clear();
        data.set_text(
            encode_tiles(after, after.bounds(), packing_of(data, style.source), style.newline));
    }
}

}  // namespace libmap::tiled
