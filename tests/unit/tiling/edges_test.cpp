#include <set>

#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {

TEST_CASE("all 256 neighbourhoods give the right one of the 47 blob tiles") {
    constexpr std::array<TilePos, 8> around{
        {{2, 1}, {3, 1}, {3, 2}, {3, 3}, {2, 3}, {1, 3}, {1, 2}, {1, 1}}};
    const Tileset tileset = blob_tileset();
    std::set<std::uint32_t> used;
    for (int mask = 0; mask < 256; ++mask) {
        CAPTURE(mask);
        const auto has = [&](int side) { return (mask >> (side & 7) & 1) != 0; };
        Rows rows(5, "bbbbb");
        rows[2][2] = 'y';
        std::array<std::string, 8> expected;
        for (int side = 0; side < 8; ++side) {
            if (has(side)) rows[around[side].y][around[side].x] = 'y';
            expected[side] =
                has(side) && (side % 2 == 0 || (has(side - 1) && has(side + 1))) ? "y" : "b";
        }
        Scene scene = painted(rows, {tileset});
        autotile(scene);
        CHECK(terrains_of(scene, tiles_of(scene)[{2, 2}]) == expected);
        used.insert(tiles_of(scene)[{2, 2}].bits);
    }
    CHECK(used.size() == 47);
}

TEST_CASE("a blob runs off the map's edge") {
    Scene scene = painted({"yyb", "yyb"}, {blob_tileset()});
    autotile(scene);
    CHECK(corners_at(scene, {0, 0}) == "yyyy");
    CHECK(corners_at(scene, {1, 1}) == "ybyb");
}

TEST_CASE("a blob of one tile vanishes with a warning, unless there is a lone piece") {
    Tileset tileset = blob_tileset();
    Scene scene = painted({"bbb", "byb", "bbb"}, {tileset});
    CHECK(test::count_of(autotile(scene).findings, "patch-vanishes") == 1);

    tileset.tiles[47].properties = {{std::string(lone_property), "true", "bool"}};
    scene = painted({"bbb", "byb", "bbb"}, {tileset});
    CHECK(autotile(scene).findings.empty());
    CHECK(tiles_of(scene)[{1, 1}] == scene.tilesets[0].tile(47));
    CHECK(autotile(scene).changed_tiles == 0);
}

TEST_CASE("roads join, grow no rim, and run off the map") {
    Scene scene = painted({"ggrgg", "grrrr", "ggrgg", "ggggg"}, {edge_tileset("roads", 'g', 'r')});
    CHECK(autotile(scene).findings.empty());
    CHECK(piece_rows(scene) == Rows{"00500", "02FAA", "00100", "00000"});
}

TEST_CASE("a path lies on grass, even as the set's first terrain") {
    Scene scene = painted({"gggg", "grrg", "gggg"}, {edge_tileset("roads", 'g', 'r')});
    Tileset tileset = *scene.tilesets[0].tileset;
    TerrainSet& set = tileset.terrain_sets[0];
    SUBCASE("named as a way") { set.terrains = {{.name = "Path"}, {.name = "Grass"}}; }
    SUBCASE("beside a floor") { set.terrains = {{.name = "Lava"}, {.name = "Ground"}}; }
    for (auto& [index, id] : set.tiles) {
        for (const int edge : {0, 2, 4, 6}) id[edge] = 3 - id[edge];
    }
    scene.tilesets[0].tileset = std::make_shared<const Tileset>(tileset);
    CHECK(autotile(scene).changed_tiles == 2);
    CHECK(piece_rows(scene) == Rows{"0000", "0280", "0000"});
}

TEST_CASE("a road over nothing ends at empty tiles") {
    Scene scene = painted({".....", ".rr.r", ".r..."}, {edge_tileset("roads", '.', 'r')});
    autotile(scene);
    CHECK(piece_rows(scene) == Rows{".....", ".68.2", ".5..."});
}

TEST_CASE("a fence stops at the map's edge") {
    Scene scene = painted({"...", "rrr", "..."}, {edge_tileset("fences", '.', 'r')});
    autotile(scene);
    CHECK(piece_rows(scene)[1] == "2A8");
}

TEST_CASE("roads that were drawn side by side stay apart, even after an edit elsewhere") {
    Scene scene = painted(Rows(4, "gggggggg"), {edge_tileset("roads", 'g', 'r')});
    for (const TilePos tile : TileRect{0, 0, 8, 2})
        tiles_of(scene)[tile] = scene.tilesets[0].tile(10);
    CHECK(autotile(scene).changed_tiles == 0);
    tiles_of(scene)[{6, 2}] = plain_tile(scene, 'r');
    autotile(scene);
    CHECK(piece_rows(scene) == Rows{"AAAAAAEA", "AAAAAAFA", "00000010", "00000000"});
}

TEST_CASE("a road goes on under a decoration") {
    Scene scene = painted({"ggggg", "rr?rr", "ggggg"}, {edge_tileset("roads", 'g', 'r')});
    autotile(scene);
    CHECK(piece_rows(scene)[1] == "AA?AA");
}

TEST_CASE("two kinds of road on one ground do not join each other") {
    Scene scene = painted({"gggggg", "grrwwg", "gggggg"},
                          {edge_tileset("roads", 'g', 'r'), edge_tileset("canals", 'g', 'w')});
    CHECK(autotile(scene).findings.empty());
    CHECK(piece_rows(scene)[1] == "028280");
}

TEST_CASE("wall styles are left to wallfix") {
    Scene scene = painted({"nn"}, {wall_tileset("stone")});
    CHECK(autotile(scene).changed_tiles == 0);
}

}  // namespace tiling_test
