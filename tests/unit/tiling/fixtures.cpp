#include "tests/unit/tiling/fixtures.hpp"

#include <algorithm>
#include <map>

namespace tiling_test {
namespace {

/// Top left, top right, bottom left, bottom right.
constexpr std::array corners_in_reading_order{7, 1, 5, 3};

TerrainSet named_set(std::string name, TerrainKind kind, std::string_view letters) {
    TerrainSet set{.name = std::move(name), .kind = kind};
    for (const char letter : letters)
        set.terrains.push_back({.name = {letter}, .colour = colour_of(letter)});
    return set;
}

/// A tileset of one row, with a tile more than the set has.
Tileset with_sheet(TerrainSet set, int count, const std::function<Rgba(int, PixelPos)>& colour_at) {
    Image sheet({0, 0, (count + 1) * tile_side, tile_side}, {255, 0, 255, 255});
    for (const PixelPos pixel : PixelRect{0, 0, count * tile_side, tile_side}) {
        sheet[pixel] = colour_at(pixel.x / tile_side, {pixel.x % tile_side, pixel.y});
    }
    return {.name = set.name,
            .tile_size = {tile_side, tile_side},
            .sheet = Picture::embed(std::move(sheet)),
            .columns = count + 1,
            .tile_count = count + 1,
            .terrain_sets = {std::move(set)}};
}

/// Where a side of a tile lies on the screen, in quarters of a pixel.
std::pair<int, int> screen_place(const Projection& projection, TilePos tile, int side) {
    constexpr std::array<PixelPos, 8> square{
        {{2, 0}, {4, 0}, {4, 2}, {4, 4}, {2, 4}, {0, 4}, {0, 2}, {0, 0}}};
    constexpr std::array<PixelPos, 8> diamond{
        {{3, 1}, {4, 2}, {3, 3}, {2, 4}, {1, 3}, {0, 2}, {1, 1}, {2, 0}}};
    const PixelPos at =
        (projection.orientation == Orientation::orthogonal ? square : diamond)[side];
    const PixelRect box = tile_box(projection, tile);
    return {4 * box.x + at.x * box.width, 4 * box.y + at.y * box.height};
}

}  // namespace

Rgba colour_of(char terrain) {
    switch (terrain) {
        case 's':
            return {240, 210, 130, 255};
        case 'g':
            return {40, 170, 50, 255};
        case 'w':
            return {30, 80, 220, 255};
        case 'r':
            return {190, 40, 160, 255};
        case '.':
            return {};
        default:
            return {200, 220, 230, 255};
    }
}

Tileset corner_tileset(std::string_view terrains, const Rows& pairs, std::string name) {
    struct Drawing {
        char lower;
        char upper;
        int shape;
    };
    std::vector<Drawing> drawings;
    for (const char terrain : terrains) drawings.push_back({terrain, terrain, 15});
    for (const std::string& pair : pairs) {
        for (const int shape : {1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14})
            drawings.push_back({pair[0], pair[1], shape});
    }
    TerrainSet set = named_set(std::move(name), TerrainKind::corner, terrains);
    for (int index = 0; index < std::ssize(drawings); ++index) {
        const auto [lower, upper, shape] = drawings[index];
        for (int i = 0; i < 4; ++i) {
            set.tiles[index][corners_in_reading_order[i]] =
                static_cast<std::uint8_t>(terrains.find((shape >> i & 1) != 0 ? upper : lower) + 1);
        }
    }
    return with_sheet(
        std::move(set), static_cast<int>(drawings.size()), [&](int index, PixelPos pixel) {
            const Drawing drawing = drawings[index];
            const auto covered = [&](PixelPos p) {
                return (drawing.shape >>
                            ((p.x >= tile_side / 2 ? 1 : 0) + (p.y >= tile_side / 2 ? 2 : 0)) &
                        1) != 0;
            };
            if (!covered(pixel)) return colour_of(drawing.lower);
            for (const PixelPos near : PixelRect{pixel.x - 1, pixel.y - 1, 3, 3}) {
                if (!covered(near)) return outline;
            }
            return colour_of(drawing.upper);
        });
}

Tileset edge_tileset(std::string name, char ground, char figure) {
    const std::string letters = ground == '.' ? std::string{figure} : std::string{ground, figure};
    TerrainSet set = named_set(std::move(name), TerrainKind::edge, letters);
    for (int piece = ground == '.' ? 1 : 0; piece < 16; ++piece) {
        for (int i = 0; i < 4; ++i)
            set.tiles[piece][2 * i] =
                static_cast<std::uint8_t>(letters.size() - 1 + (piece >> i & 1));
    }
    return with_sheet(std::move(set), 16, [&](int, PixelPos) { return colour_of(ground); });
}

Tileset wall_tileset(std::string name) {
    Tileset tileset = edge_tileset(std::move(name), 'n', 'w');
    tileset.terrain_sets[0].properties = {{std::string(wall_property), "true", "bool"}};
    tileset.tiles[0].properties = {{std::string(lone_property), "true", "bool"}};
    return tileset;
}

Tileset blob_tileset() {
    TerrainSet set = named_set("blob", TerrainKind::mixed, "yb");
    for (int bits = 0; bits < 256; ++bits) {
        const int with_both_edges = (bits << 1) & (bits >> 1 | bits << 7);
        if ((bits & 0xAA & ~with_both_edges) != 0) continue;
        WangId& id = set.tiles[static_cast<int>(set.tiles.size())];
        for (int side = 0; side < 8; ++side) id[side] = (bits >> side & 1) != 0 ? 1 : 2;
    }
    return with_sheet(std::move(set), 47, [](int, PixelPos) { return outline; });
}

Scene blank_scene(Size size, std::vector<Tileset> tilesets, Projection projection) {
    Scene scene{.projection = projection, .bounds = TileRect::of(size)};
    for (Tileset& tileset : tilesets)
        add_tileset(scene, std::make_shared<const Tileset>(std::move(tileset)));
    add_tile_layer(scene, "main");
    return scene;
}

Scene painted(const Rows& rows, std::vector<Tileset> tilesets) {
    Scene scene = blank_scene({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())},
                              std::move(tilesets));
    std::map<char, Tile> tiles{
        {'.', {}}, {'?', scene.tilesets[0].tile(scene.tilesets[0].tileset->tile_count - 1)}};
    for (const TilePos at : scene.bounds) {
        const char letter = rows[at.y][at.x];
        if (!tiles.contains(letter)) tiles[letter] = plain_tile(scene, letter);
        tiles_of(scene)[at] = tiles[letter];
    }
    return scene;
}

Tile plain_tile(const Scene& scene, char terrain) {
    for (const TilesetUse& use : scene.tilesets) {
        const TerrainSet& set = use.tileset->terrain_sets.front();
        for (const auto& [index, id] : set.tiles) {
            bool plain = true;
            for (int side = set.kind == TerrainKind::corner ? 1 : 0; side < 8;
                 side += set.kind == TerrainKind::mixed ? 1 : 2) {
                plain &= id[side] != 0 && set.terrains[id[side] - 1].name == std::string{terrain};
            }
            if (plain) return use.tile(index);
        }
    }
    throw Error("no plain tile of " + std::string{terrain});
}

std::optional<std::array<std::string, 8>> terrains_of(const Scene& scene, Tile tile) {
    const TileRef source = find_tile(scene.tilesets, tile);
    if (!source || source.tileset->terrain_sets.empty()) return std::nullopt;
    const TerrainSet& set = source.tileset->terrain_sets.front();
    const auto found = set.tiles.find(source.index);
    if (found == set.tiles.end()) return std::nullopt;
    std::array<std::string, 8> names;
    for (int side = 0; side < 8; ++side) {
        const int number = found->second[side];
        names[side] = number == 0 ? "." : set.terrains[number - 1].name;
    }
    const auto swap = [&](std::uint32_t flip, std::initializer_list<std::pair<int, int>> sides) {
        for (const auto& [a, b] : sides) {
            if ((tile.bits & flip) != 0) std::swap(names[a], names[b]);
        }
    };
    swap(Tile::flip_diagonal, {{0, 6}, {1, 5}, {2, 4}});
    swap(Tile::flip_horizontal, {{7, 1}, {6, 2}, {5, 3}});
    swap(Tile::flip_vertical, {{7, 5}, {0, 4}, {1, 3}});
    return names;
}

std::string corners_at(const Scene& scene, TilePos tile) {
    const auto names = terrains_of(scene, tiles_of(scene)[tile]);
    std::string corners;
    for (const int side : corners_in_reading_order) corners += names ? (*names)[side] : ".";
    return corners;
}

Rows vertex_rows(const Scene& scene) {
    Rows rows(scene.bounds.height + 1, std::string(scene.bounds.width + 1, '.'));
    for (const TilePos tile : scene.bounds) {
        const std::string corners = corners_at(scene, tile);
        for (int i = 0; i < 4; ++i) {
            char& vertex = rows[tile.y - scene.bounds.y + i / 2][tile.x - scene.bounds.x + i % 2];
            if (corners[i] != '.')
                vertex = vertex == '.' || vertex == corners[i] ? corners[i] : '!';
        }
    }
    return rows;
}

Rows piece_rows(const Scene& scene) {
    Rows rows(scene.bounds.height);
    for (const TilePos at : scene.bounds) {
        const TileRef tile = find_tile(scene.tilesets, tiles_of(scene)[at]);
        rows[at.y - scene.bounds.y] += !tile             ? '.'
                                       : tile.index < 16 ? "0123456789ABCDEF"[tile.index]
                                                         : '?';
    }
    return rows;
}

std::size_t seams_in(const Scene& scene) {
    std::map<std::pair<int, int>, std::string> seen;
    std::size_t seams = 0;
    for (const TilePos tile : scene.bounds) {
        const auto names = terrains_of(scene, tiles_of(scene)[tile]);
        for (int side = 0; side < 8 && names; ++side) {
            const auto place =
                seen.emplace(screen_place(scene.projection, tile, side), (*names)[side]).first;
            seams += place->second != (*names)[side] ? 1 : 0;
        }
    }
    return seams;
}

std::vector<TilePos> differences(const Scene& a, const Scene& b) {
    std::vector<TilePos> places;
    for (const TilePos tile : a.bounds) {
        if (tiles_of(a)[tile] != tiles_of(b)[tile]) places.push_back(tile);
    }
    return places;
}

std::vector<Projection> all_grids() {
    constexpr Size size{tile_side, tile_side};
    std::vector<Projection> grids{{.tile = size},
                                  {.orientation = Orientation::isometric, .tile = size}};
    for (const int way : {0, 1, 2, 3}) {
        grids.push_back({.orientation = Orientation::staggered,
                         .tile = size,
                         .stagger_x = way >= 2,
                         .stagger_even = way % 2 == 1});
    }
    return grids;
}

}  // namespace tiling_test
