#include "libmap/formats/tiled/read/rule_tileset.hpp"

#include <array>
#include <string>

#include "libmap/image/font.hpp"

namespace libmap::tiled {
namespace {

struct RuleTile {
    std::string_view match_type;
    std::string_view sign;
    Rgba colour;
};

/// In the order of their ids.
constexpr std::array<RuleTile, 5> rule_tiles{{
    {"Negate", "!", {176, 48, 96, 255}},
    {"Ignore", "-", {112, 112, 112, 255}},
    {"NonEmpty", "*", {32, 128, 96, 255}},
    {"Empty", "0", {48, 88, 160, 255}},
    {"Other", "?", {168, 112, 24, 255}},
}};

constexpr Size rule_tile_size{32, 32};

/// A white sign on a coloured square.
void draw_rule_tile(const RuleTile& tile, PixelPos corner, Image& sheet) {
    constexpr int zoom = 3;
    constexpr PixelRect sign{8, 5, glyph_size.width * zoom, glyph_size.height * zoom};
    const int glyph = glyphs_of(tile.sign).front();
    for (const PixelPos at : PixelRect::of(rule_tile_size).grown(-1)) {
        const bool ink = sign.contains(at) &&
                         glyph_has_ink(glyph, {(at.x - sign.x) / zoom, (at.y - sign.y) / zoom});
        sheet[corner + at] = ink ? Rgba{255, 255, 255, 255} : tile.colour;
    }
}

Tileset make_rule_tileset() {
    constexpr int count = rule_tiles.size();
    Tileset tileset{.name = "AutoMap Rules",
                    .tile_size = rule_tile_size,
                    .columns = count,
                    .tile_count = count,
                    .scale_to_grid = true,
                    .keep_aspect = true};
    Image sheet(PixelRect{0, 0, count * rule_tile_size.width, rule_tile_size.height});
    for (int id = 0; id < count; ++id) {
        draw_rule_tile(rule_tiles[id], {id * rule_tile_size.width, 0}, sheet);
        tileset.tiles[id].properties = {{"MatchType", std::string(rule_tiles[id].match_type)}};
    }
    tileset.sheet = Picture::embed(std::move(sheet));
    return tileset;
}

}  // namespace

bool names_rule_tileset(std::string_view reference) {
    return reference == rule_tileset_reference || reference == "qrc:/automap-tiles.tsx" ||
           reference == "qrc:///automap-tiles.tsx";
}

const std::shared_ptr<const Tileset>& rule_tileset() {
    static const auto tileset = std::make_shared<const Tileset>(make_rule_tileset());
    return tileset;
}

}  // namespace libmap::tiled
