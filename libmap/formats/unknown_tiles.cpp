#include "libmap/formats/unknown_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/meaning/tile_table.hpp"

namespace libmap {
namespace {

/// The id below which every id is a tile or nothing.
std::uint32_t first_unknown_id(std::span<const TilesetUse> tilesets) {
    std::uint32_t end = 1;
    for (const TilesetUse& use : tilesets) {
        if (use.first_id > end) break;
        end = use.first_id + (use.tileset->sheet ? use.tileset->tile_count : 0);
        if (!use.tileset->sheet) break;
    }
    return end;
}

bool all_below(std::span<const Tile> tiles, std::uint32_t end) {
    const auto past = [end](Tile tile) { return (end - 1 - tile.id()) & Tile::flip_horizontal; };
    std::uint32_t any_past = 0;
    constexpr std::size_t block = 16;  // A fixed count lets the compiler use vectors.
    for (; tiles.size() >= block; tiles = tiles.subspan(block)) {
        for (std::size_t i = 0; i < block; ++i) any_past |= past(tiles[i]);
    }
    for (const Tile tile : tiles) any_past |= past(tile);
    return any_past == 0;
}

/// The uses of unknown tiles in one layer.
struct UnknownUses {
    Finding first;
    std::uint32_t first_id = 0;
    std::size_t count = 0;

    void add(Tile tile, CellPos cell, const Place& place, std::optional<int> object) {
        constexpr std::size_t most_marks = 1000;
        if (count++ == 0) {
            first = make_finding(rules::unknown_tile, place, "", cell);
            first.object = object;
            first_id = tile.id();
        } else if (first.marks.size() < most_marks) {
            first.marks.push_back(cell);
        }
        extend(first, cell);
    }
};

std::string nearest_range(std::span<const TilesetUse> tilesets, std::uint32_t id) {
    if (tilesets.empty()) return "the map has no tileset";
    const TilesetUse* nearest = &tilesets.front();
    for (const TilesetUse& use : tilesets) {
        if (use.first_id <= id) nearest = &use;
    }
    const Tileset& tileset = *nearest->tileset;
    return fmt::format("the nearest tileset, \"{}\", has {} from id {}", tileset.name,
                       counted(tileset.sheet ? tileset.tile_count : tileset.tiles.size(), "tile"),
                       nearest->first_id);
}

}  // namespace

Findings find_unknown_tiles(const Scene& map) {
    TileTable<bool> known([&](Tile tile) {
        return tile.empty() || static_cast<bool>(find_tile(map.tilesets, tile));
    });
    const std::uint32_t all_known_below = first_unknown_id(map.tilesets);
    Findings findings;
    for (const Layer* layer : all_layers(map.layers)) {
        UnknownUses uses;
        const TileRect area = layer->tiles.bounds();
        for (int y = area.y; y < area.bottom(); ++y) {
            if (layer->tiles.is_untouched(y) || all_below(layer->tiles.row(y), all_known_below))
                continue;
            TilePos at{area.x, y};
            for (const Tile tile : layer->tiles.row(y)) {
                if (!known[tile])
                    uses.add(tile, cells_of(map.projection, at).corner(), layer->place, {});
                ++at.x;
            }
        }
        for (const Object& object : layer->objects) {
            if (known[object.tile]) continue;
            uses.add(object.tile, cell_at(map.projection, object.shape.position), object.place,
                     object.id);
        }
        if (uses.count == 0) continue;
        uses.first.message = fmt::format("layer \"{}\" uses tile id {} at {}, which no tileset has",
                                         layer->name, uses.first_id, to_string(*uses.first.cell));
        if (uses.count > 1)
            uses.first.message += "; and " + counted(uses.count - 1, "more such tile");
        uses.first.members = {layer->name};
        uses.first.help = nearest_range(map.tilesets, uses.first_id);
        findings.push_back(std::move(uses.first));
    }
    return findings;
}

}  // namespace libmap
