#include "libmap/formats/tiled/meaning/cells_per_tile.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"

namespace libmap::tiled {
namespace {

std::optional<int> agreed_cells_per_tile(const Scene& map, const Place& place) {
    std::optional<int> agreed;
    for (const TilesetUse& use : map.tilesets) {
        const Tileset& tileset = *use.tileset;
        const auto count = stated_cells_per_tile(
            tileset.properties, tileset.file.empty() ? place : Place{utf8(tileset.file)});
        if (!count) continue;
        if (agreed && *agreed != *count) {
            throw Error(place,
                        fmt::format("{} is {} in the tileset \"{}\" and {} in an earlier one; "
                                    "give the map that property",
                                    cells_per_tile_key, *count, tileset.name, *agreed));
        }
        agreed = count;
    }
    return agreed;
}

}  // namespace

Property cells_per_tile_property(int count) {
    return {std::string(cells_per_tile_key), std::to_string(count), "int"};
}

std::optional<int> stated_cells_per_tile(const Properties& properties, const Place& place) {
    const Property* stated = find_property(properties, cells_per_tile_key);
    if (stated == nullptr) return std::nullopt;
    constexpr int most = 256;
    const std::int64_t count = parse_integer(stated->value).value_or(0);
    if (count < 1 || count > most) {
        throw Error(place, fmt::format("{} is \"{}\", not a whole number from 1 to {}",
                                       stated->name, stated->value, most));
    }
    return static_cast<int>(count);
}

int read_cells_per_tile(const Scene& map, const Place& place) {
    std::optional<int> count = stated_cells_per_tile(map.properties, place);
    if (!count) count = agreed_cells_per_tile(map, place);
    if (!count) return 1;
    limits::side.check(std::int64_t{*count} * std::max(map.bounds.width, map.bounds.height), place);
    return *count;
}

bool tilesets_imply_cells_per_tile(const Scene& map) {
    bool implied = map.projection.cells_per_tile == 1;
    for (const TilesetUse& use : map.tilesets) {
        const Property* stated = find_property(use.tileset->properties, cells_per_tile_key);
        if (stated == nullptr) continue;
        if (parse_integer(stated->value) != map.projection.cells_per_tile) return false;
        implied = true;
    }
    return implied;
}

}  // namespace libmap::tiled
