#pragma once

#include "libmap/automap/automap.hpp"
#include "tests/support/support.hpp"

// Maps and rule maps from text. Rows are parted by `/`. A letter is a tile, in upper case flipped;
// `.` is blank; and the special tiles are `0` Empty, `*` NonEmpty, `?` Other, `!` Negate, `-`
// Ignore.

namespace test {

struct Drawn {
    std::string name;
    std::string rows;
    libmap::Properties properties;
};

inline constexpr std::string_view drawn_tiles = "abcdefgh0*?!-";

inline std::shared_ptr<const libmap::Tileset> drawn_tileset(const char* file = "art.tsx") {
    libmap::Tileset tileset{.name = "art",
                            .file = file,
                            .tile_size = {32, 32},
                            .sheet = libmap::Picture::from_file(libmap::Path(file).stem()),
                            .tile_count = 13};
    int index = 8;
    for (const char* type : {"Empty", "NonEmpty", "Other", "Negate", "Ignore"})
        tileset.tiles[index++].properties = {{"MatchType", type}};
    return std::make_shared<const libmap::Tileset>(std::move(tileset));
}

inline libmap::Scene drawn_map(const std::vector<Drawn>& layers,
                               libmap::Properties properties = {}) {
    using namespace libmap;
    Scene scene{.file = "drawn.tmx", .properties = std::move(properties)};
    add_tileset(scene, drawn_tileset());
    for (const Drawn& drawn : layers) {
        const auto rows = split(drawn.rows, '/');
        scene.bounds = {0, 0, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
        Layer& layer = add_tile_layer(scene, drawn.name);
        layer.properties = drawn.properties;
        layer.place = {"drawn.tmx", layer.id};
        for (const TilePos at : scene.bounds) {
            const std::string sign(1, rows[at.y][at.x]);
            if (sign == ".") continue;
            layer.tiles[at] =
                scene.tilesets[0].tile(static_cast<int>(drawn_tiles.find(to_lower(sign))));
            if (sign != to_lower(sign)) layer.tiles[at].bits |= Tile::flip_horizontal;
        }
    }
    return scene;
}

/// "none" if the map has no such layer.
inline std::string rows_of(const libmap::Scene& scene, std::string_view name) {
    for (const libmap::Layer* layer : all_layers(scene.layers)) {
        if (layer->name != name) continue;
        std::string rows;
        for (const libmap::TilePos at : layer->tiles.bounds()) {
            if (at.x == scene.bounds.x && !rows.empty()) rows += '/';
            const libmap::TileRef tile = find_tile(scene.tilesets, layer->tiles[at]);
            rows += tile ? drawn_tiles[tile.index] : '.';
        }
        return rows;
    }
    return "none";
}

inline libmap::automap::Outcome apply_drawn(libmap::Scene& map, const libmap::Scene& rules,
                                            const libmap::automap::Options& options = {}) {
    // The outcome points into them.
    static std::vector<std::shared_ptr<const libmap::automap::RuleMap>> kept;
    kept.push_back(
        std::make_shared<const libmap::automap::RuleMap>(libmap::automap::read_rule_map(rules)));
    return libmap::automap::apply_rules(map, std::span(kept).last(1), options);
}

/// The layer "out" after the rules have run on a map with these rows on its layer "in".
inline std::string output_for(const std::string& rows, const libmap::Scene& rules,
                              const libmap::automap::Options& options = {}) {
    libmap::Scene map = drawn_map({{"in", rows}});
    apply_drawn(map, rules, options);
    return rows_of(map, "out");
}

}  // namespace test
