#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/formats/sheets/folder.hpp"
#include "libmap/image/blit.hpp"

namespace libmap::sheets {
namespace {

using CornerTerrains = std::array<int, 4>;
using TilesByCorners = std::map<CornerTerrains, std::vector<int>>;

/// Sheet numbers keep the terrains' order, even without the settings file.
std::string sheet_name(int terrain) { return fmt::format("DB{:03}", terrain); }

void paste_tile(Image& sheet, const Tileset& tileset, int index, TilePos at) {
    const TileArt art = art_of({&tileset, index});
    paste_image(sheet, crop_image(art.picture.pixels(), art.part),
                {at.x * tileset.tile_size.width, at.y * tileset.tile_size.height});
}

/// Returns the terrain's entry in the settings file.
std::string write_base(const Tileset& tileset, int number, const std::vector<int>& variants,
                       FolderContent& content) {
    const int count = static_cast<int>(variants.size());
    Image sheet({0, 0, tileset.tile_size.width, count * tileset.tile_size.height});
    std::vector<std::string> weights;
    for (int row = 0; row < count; ++row) {
        paste_tile(sheet, tileset, variants[row], {0, row});
        const TileInfo* info = TileRef{&tileset, variants[row]}.info();
        weights.push_back(fmt::format("{}", info != nullptr ? info->probability : 1));
    }
    content.add_picture("element/base/" + sheet_name(number), sheet);

    const Terrain& terrain = tileset.terrain_sets.front().terrains[number - 1];
    std::string entry =
        fmt::format("\n[[terrain]]\nsheet = \"{}\"\nname = {}\nweights = [{}]\n",
                    sheet_name(number), toml_string(terrain.name), join(weights, ", "));
    for (const char* flag : {"walkable", "flyable"}) {
        if (find_property(terrain.properties, flag) != nullptr) {
            entry += fmt::format("{} = {}\n", flag, has_flag(terrain.properties, flag));
        }
    }
    return entry;
}

/// Writes nothing for a pair without transitions.
void write_transition(const Tileset& tileset, const TilesByCorners& tiles, int inner, int outer,
                      FolderContent& content) {
    Image sheet({0, 0, 3 * tileset.tile_size.width, 3 * tileset.tile_size.height});
    int drawn = 0;
    for (const TilePos at : TileRect{0, 0, 3, 3}) {
        CornerTerrains corners{};
        for (int i = 0; i < 4; ++i) corners[i] = inner_corners(at)[i] ? inner : outer;
        if (const auto found = tiles.find(corners); found != tiles.end()) {
            paste_tile(sheet, tileset, found->second.front(), at);
            ++drawn;
        }
    }
    if (drawn <= 1) return;
    content.add_picture("element/transition/" + sheet_name(inner) + '-' + sheet_name(outer), sheet);
}

}  // namespace

std::string write_ground(const Tileset& terrain, FolderContent& content) {
    const TerrainSet& set = terrain.terrain_sets.at(0);
    TilesByCorners tiles;
    for (const auto& [index, id] : set.tiles) tiles[{id[7], id[1], id[5], id[3]}].push_back(index);
    std::string settings;
    for (int inner = 1; inner <= std::ssize(set.terrains); ++inner) {
        settings += write_base(terrain, inner, tiles.at({inner, inner, inner, inner}), content);
        for (int outer = 1; outer <= std::ssize(set.terrains); ++outer) {
            if (outer != inner) write_transition(terrain, tiles, inner, outer, content);
        }
    }
    return settings;
}

}  // namespace libmap::sheets
