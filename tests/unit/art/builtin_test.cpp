#include "libmap/art/builtin.hpp"

#include <algorithm>
#include <set>

#include "libmap/core/hash.hpp"
#include "libmap/image/blit.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

Image tile_pixels(const Tileset& tileset, int index) {
    const TileArt art = art_of({&tileset, index});
    return crop_image(art.picture.pixels(), art.part);
}

int colour_step(Rgba a, Rgba b) {
    return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
}

/// The mean difference across the edge between a tile and the one east (1) or south (-1) of it.
int seam_between(const Image& first, const Image& second, int way) {
    int total = 0;
    int count = 0;
    for (int y = 20; y < 40; ++y) {
        for (int x = 0; x < 80; ++x) {
            const Rgba beyond = second.value_or({x + way - 40 * way, y - 20});
            if (first[{x, y}].a == 0 || beyond.a == 0) continue;
            total += colour_step(first[{x, y}], beyond);
            ++count;
        }
    }
    return total / count;
}

}  // namespace

TEST_CASE(
    "each terrain has four variants, each rarer than the last, and 12 shapes with each other") {
    const Tileset& tileset = *builtin_assets().terrain;
    const TerrainSet& set = tileset.terrain_sets.at(0);
    std::string names;
    for (const Terrain& terrain : set.terrains) names += terrain.name + ' ';
    CHECK(names == "sea water sand grass dirt stone ");

    std::map<std::set<int>, std::vector<int>> tiles;
    for (const auto& [index, id] : set.tiles) tiles[{id[1], id[3], id[5], id[7]}].push_back(index);
    CHECK(tiles.size() == 6 + 15);
    for (const auto& [terrains, indices] : tiles) {
        REQUIRE(indices.size() == (terrains.size() == 1 ? 4 : 12));
        if (terrains.size() > 1) continue;
        CHECK(tileset.tiles.at(indices[1]).probability == 0.5);
        CHECK(tileset.tiles.at(indices[3]).probability == 0.125);
        CHECK(tile_pixels(tileset, indices[0]) != tile_pixels(tileset, indices[1]));
    }
}

TEST_CASE("diamonds that are laid side by side cover each pixel once") {
    const Tileset& tileset = *builtin_assets().terrain;
    for (const int index : {0, 13, 100, 203}) {
        const Image tile = tile_pixels(tileset, index);
        int wrong = 0;
        for (const PixelPos p : tile.bounds()) {
            const int alpha = tile[p].a + tile[{(p.x + 40) % 80, (p.y + 20) % 40}].a;
            wrong += alpha != 255 || tile[p].a % 255 != 0 ? 1 : 0;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("tiles with equal corners meet without a seam") {
    const Tileset& tileset = *builtin_assets().terrain;
    const auto& ids = tileset.terrain_sets.at(0).tiles;
    // Water, sand and grass: the smoothest terrain, and the edges with the most detail.
    std::map<int, Image> tiles;
    for (const auto& [index, id] : ids) {
        const auto [low, high] = std::minmax({id[1], id[3], id[5], id[7]});
        if (low >= 2 && high <= 4) tiles[index] = tile_pixels(tileset, index);
    }
    int worst = 0;
    for (const auto& [a, first] : tiles) {
        for (const auto& [b, second] : tiles) {
            const WangId& p = ids.at(a);
            const WangId& q = ids.at(b);
            if (p[1] == q[7] && p[3] == q[5])
                worst = std::max(worst, seam_between(first, second, 1));
            if (p[5] == q[7] && p[3] == q[1])
                worst = std::max(worst, seam_between(first, second, -1));
        }
    }
    CHECK(worst < 40);
    CHECK(seam_between(tiles.at(4), tiles.at(8), 1) > 200);  // Plain water beside plain sand.
}

TEST_CASE("a wall piece reaches the tile's edge on just the sides of its number") {
    const Projection grid{Orientation::orthogonal, {32, 32}};
    const auto styles = builtin_wall_styles(grid);
    REQUIRE(styles.size() == 3);
    for (int piece = 0; piece < 16; ++piece) {
        const Image image = tile_pixels(*styles[0], piece);
        const int foot = image.bounds().height - 1;
        const auto bit = [&](PixelPos at, int value) { return image[at].a != 0 ? value : 0; };
        CHECK(bit({0, 20}, 8) + bit({16, foot}, 4) + bit({31, 20}, 2) + bit({16, 0}, 1) == piece);
    }
    // West, east and north: top left, bottom right and top right on the screen.
    const auto fence = builtin_assets().walls.at(1);
    CHECK(fence->terrain_sets.at(0).tiles.at(0b1011) == WangId{2, 0, 2, 0, 1, 0, 2, 0});
    CHECK(has_flag(fence->terrain_sets.at(0).properties, wall_property));
    CHECK(has_flag(fence->tiles.at(0).properties, lone_property));
}

TEST_CASE("a house has a room under its roof, and a doorway in its south wall") {
    int houses = 0;
    for (const auto& art : builtin_assets().buildings) {
        CHECK(art->left.x < art->main.x);
        CHECK(art->right.x > art->main.x);
        CHECK(art->main.y > art->left.y);
        CHECK_FALSE(art->footprint.empty());
        if (!art->roof) continue;
        ++houses;
        CHECK(art->roof.size() == art->body.size());
        std::set<CellPos> open(art->covered.begin(), art->covered.end());
        for (const CellPos cell : art->footprint) open.erase(cell);
        CHECK(std::count_if(open.begin(), open.end(), [](CellPos cell) { return cell.y == 0; }) ==
              2);
        CHECK(open.size() >= 18);
    }
    CHECK(houses == 4);
}

// Maps name their art by its content, so it must not depend on the compiler or the processor.
// Update the number when the art is changed on purpose.
TEST_CASE("the art has the same pixels on every machine") {
    const Assets assets = builtin_assets();
    std::uint64_t hash = 0;
    const auto add = [&](const Picture& picture) {
        const auto pixels = picture.pixels().values();
        hash = mix(hash ^
                   hash_bytes({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()}));
    };
    add(assets.terrain->sheet);
    for (const auto& style : assets.walls) add(style->sheet);
    for (const auto& art : assets.buildings) {
        add(art->body);
        if (art->roof) add(art->roof);
    }
    CHECK(hash == 4601277345239760841U);
}
