#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/tileset.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"

namespace libmap::tiled {
namespace {

constexpr Range icon_range{-1, any_tile_index.high};
constexpr std::size_t most_terrains = 255;

/// Returns the terrain's number.
std::uint8_t add_terrain(const Node& node, TerrainSet& set, const Reading& reading) {
    if (set.terrains.size() == most_terrains)
        reading.fail(node, "a Wang set can have at most 255 colours");
    set.terrains.push_back({.name = std::string(node.get("name")),
                            .colour = reading.colour(node, "color").value_or(Rgba{255, 0, 0, 255}),
                            .icon = reading.integer(node, "tile", -1, icon_range),
                            .probability = reading.number(node, "probability", 1),
                            .properties = reading.effective_properties(node, "wangcolor")});
    return static_cast<std::uint8_t>(set.terrains.size());
}

/// Eight numbers, or before Tiled 1.5 eight hexadecimal digits in reverse order.
std::optional<WangId> parse_wang_id(std::string_view text) {
    WangId id{};
    const std::vector<std::string_view> numbers = split(text, ',');
    if (numbers.size() == id.size()) {
        for (std::size_t i = 0; i < id.size(); ++i) {
            const auto number = parse_integer(numbers[i]);
            if (!number || *number < 0 || *number > 255) return std::nullopt;
            id[i] = static_cast<std::uint8_t>(*number);
        }
        return id;
    }
    if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
    std::uint32_t digits = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), digits, 16);
    if (failure != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    for (std::size_t i = 0; i < id.size(); ++i) id[i] = digits >> (4 * i) & 15;
    return id;
}

TerrainSet read_wang_set(const Node& node, const Reading& reading) {
    TerrainSet set{
        .name = std::string(node.get("name")),
        .kind = static_cast<TerrainKind>(reading.choice(node, "type", terrain_kind_names, 2)),
        .icon = reading.integer(node, "tile", -1, icon_range),
        .properties = reading.effective_properties(node, "wangset")};
    // Before Tiled 1.5, the colours of edges (even positions) and corners were numbered apart.
    std::array<std::vector<std::uint8_t>, 2> numbered_apart;
    for (const Node& child : node.children) {
        if (child.name == "wangcolor") add_terrain(child, set, reading);
        if (child.name == "wangedgecolor")
            numbered_apart[0].push_back(add_terrain(child, set, reading));
        if (child.name == "wangcornercolor")
            numbered_apart[1].push_back(add_terrain(child, set, reading));
    }
    if (numbered_apart[0].empty() != numbered_apart[1].empty()) {
        set.kind = numbered_apart[0].empty() ? TerrainKind::corner : TerrainKind::edge;
    }
    for (const Node& child : node.children) {
        if (child.name != "wangtile") continue;
        // Old files list a tile again for each way of turning it.
        if (reading.flag(child, "hflip", false) || reading.flag(child, "vflip", false) ||
            reading.flag(child, "dflip", false))
            continue;
        std::optional<WangId> id = parse_wang_id(trim(child.get("wangid")));
        if (!id || *std::max_element(id->begin(), id->end()) > set.terrains.size()) {
            reading.fail(
                child,
                fmt::format("\"{}\" is not a Wang id of the set \"{}\", which has {}",
                            child.get("wangid"), set.name, counted(set.terrains.size(), "colour")));
        }
        for (std::size_t i = 0; i < id->size(); ++i) {
            const auto& colours = numbered_apart[i % 2];
            if (std::uint8_t& colour = (*id)[i]; colour > 0 && colour <= colours.size())
                colour = colours[colour - 1];
        }
        // Tiled drops an id of no terrain, but whoever wrote one by hand means the lone piece.
        if (*id != WangId{} || set.kind != TerrainKind::corner)
            set.tiles[reading.integer(child, "tileid", 0, any_tile_index)] = *id;
    }
    return set;
}

TerrainSet read_terrain_types(const Node& types, const Node& tileset, const Reading& reading) {
    TerrainSet set{.name = "Terrains"};
    for (const Node& child : types.children) {
        if (child.name == "terrain") add_terrain(child, set, reading);
    }
    // Top left, top right, bottom left, bottom right.
    constexpr std::array<std::size_t, 4> positions{7, 1, 5, 3};
    for (const Node& tile : tileset.children) {
        if (tile.name != "tile" || tile.get("terrain").empty()) continue;
        const std::vector<std::string_view> corners = split(tile.get("terrain"), ',');
        WangId id{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::int64_t terrain =
                corners[i].empty() ? -1 : parse_integer(corners[i]).value_or(-2);
            if (corners.size() != positions.size() || terrain < -1 ||
                terrain >= std::ssize(set.terrains)) {
                reading.fail(tile, fmt::format("\"{}\" does not name the terrains of four corners",
                                               tile.get("terrain")));
            }
            id[positions[i]] = static_cast<std::uint8_t>(terrain + 1);
        }
        if (id != WangId{}) set.tiles[reading.integer(tile, "id", 0, any_tile_index)] = id;
    }
    return set;
}

}  // namespace

std::vector<TerrainSet> read_terrain_sets(const Node& tileset, const Reading& reading) {
    std::vector<TerrainSet> sets;
    for (const Node& list : tileset.children) {
        if (list.name == "terraintypes" && list.child("terrain") != nullptr) {
            sets.push_back(read_terrain_types(list, tileset, reading));
        }
        if (list.name != "wangsets") continue;
        for (const Node& set : list.children) {
            if (set.name == "wangset") sets.push_back(read_wang_set(set, reading));
        }
    }
    return sets;
}

}  // namespace libmap::tiled
