#include "tests/unit/formats/sheets/art_folder.hpp"

using namespace libmap;

TEST_CASE("a folder with 00 is a wall style, whose pieces may differ in size or be missing") {
    const test::ArtFolder folder;
    folder.sheet("Build/城墙/00.BMP", {80, 60}, {1, 1}, 100);
    folder.sheet("Build/城墙/11.bmp", {100, 90}, {1, 1}, 111);
    folder.sheet("Build/城墙/gate.bmp", {80, 60}, {1, 1}, 1);
    const Assets assets = folder.read();
    REQUIRE(assets.walls.size() == 1);
    const Tileset& style = *assets.walls[0];
    CHECK(style.name == "城墙");
    CHECK(style.tile_size == Size{100, 90});
    CHECK(style.offset == PixelPos{-10, 0});
    CHECK(style.terrain_sets.at(0).tiles.size() == 2);
    CHECK(test::colour_of({&style, 11}).r == 111);
    CHECK(style.sheet.pixels()[{10, 30}].r == 100);
    CHECK(style.sheet.pixels()[{9, 30}].a == 0);
    CHECK(style.sheet.pixels()[{10, 29}].a == 0);
    CHECK(assets.buildings.size() == 1);
}

TEST_CASE("numbered buildings are no wall, and equal names are told apart by their folders") {
    const test::ArtFolder folder;
    for (const char* name :
         {"build/a/00.bmp", "build/a/16.bmp", "build/a/inn.bmp", "build/b/inn.bmp"}) {
        folder.sheet(name, {40, 40}, {1, 1}, 1);
    }
    const Assets assets = folder.read();
    std::string names;
    for (const auto& art : assets.buildings) names += art->name + ' ';
    CHECK(assets.walls.empty());
    CHECK(names == "00 16 a/inn b/inn ");
}

TEST_CASE("a building stands on the diamond at its picture's foot") {
    const test::ArtFolder folder;
    folder.sheet("build/town/tower.bmp", {80, 100}, {1, 1}, 1);
    const BuildingArt art = *folder.read().buildings.at(0);
    CHECK(art.main == PixelPos{40, 100});
    CHECK(art.left == PixelPos{0, 80});
    CHECK(art.right == PixelPos{80, 80});
    CHECK(art.sort == art.main);
    CHECK(art.anchor == PixelPos{40, 90});
    CHECK(art.footprint == std::vector<CellPos>{{-1, -1}, {0, -1}, {-1, 0}, {0, 0}});
    CHECK(art.covered.empty());
}

TEST_CASE("a building's .toml gives its points, footprint and roof") {
    const test::ArtFolder folder;
    folder.sheet("build/town/Inn.bmp", {80, 100}, {1, 1}, 1);
    folder.sheet("build/town/top.bmp", {80, 100}, {1, 1}, 2);
    folder.write("build/town/inn.toml",
                 "sort = [1, 2]\r\nroof = 'top.bmp'\r\nfootprint = [[0, 0], [-2, -1, 2, 1]]\r\n");
    const Assets assets = folder.read();
    REQUIRE(assets.buildings.size() == 1);
    const BuildingArt& art = *assets.buildings[0];
    CHECK(art.sort == PixelPos{1, 2});
    CHECK(art.footprint == std::vector<CellPos>{{-2, -1}, {-1, -1}, {0, 0}});
    CHECK(art.covered.size() == 4);
    CHECK(art.roof.pixels()[{0, 0}].r == 2);

    const auto refused = [&](std::string_view text, std::string_view words) {
        folder.write("build/town/inn.toml", text);
        return folder.refused(words);
    };
    CHECK(refused("\nroof = 'gone.bmp'", "inn.toml:2: the roof"));
    CHECK(refused("main = [1]", "needs 2 numbers"));
    CHECK(refused("footprint = [[0, 0, 9000, 9000]]", "cells under a building"));
    CHECK(refused("footprint = [[0, 0, -1, 1]]", "needs a width"));
    folder.sheet("build/town/top.bmp", {80, 50}, {1, 1}, 2);
    CHECK(refused("roof = 'top.bmp'", "must have the size"));
}

TEST_CASE("a scene takes the art of the same names, and keeps the rest") {
    const test::ArtFolder folder;
    folder.two_terrains({8, 4}, false);
    folder.sheet("build/keep/00.bmp", {8, 8}, {1, 1}, 50);
    folder.sheet("build/hut.bmp", {8, 8}, {1, 1}, 60);
    const Assets old = folder.read();
    old.buildings[0]->body.pixels();
    Scene scene{.projection = old.projection, .bounds = {0, 0, 3, 1}};
    const TilesetUse ground = add_tileset(scene, old.terrain);
    const TilesetUse walls = add_tileset(scene, old.walls.at(0));
    TileGrid& tiles = add_tile_layer(scene, "Ground").tiles;
    tiles[{0, 0}] = {ground.tile(2).bits | Tile::flip_horizontal};
    tiles[{1, 0}] = ground.tile(4);
    tiles[{2, 0}] = walls.tile(0);
    add_building(scene, old.buildings.at(0), {0, 0});
    const auto colour_at = [&](int x) {
        return test::colour_of(find_tile(scene.tilesets, tiles[{x, 0}]));
    };

    const Scene before = scene;
    CHECK(use_assets(scene, folder.read()));
    const test::ArtFolder foreign;
    foreign.sheet("element/base/lava.bmp", {8, 4}, {1, 4}, 1);
    foreign.sheet("build/fence/00.bmp", {8, 8}, {1, 1}, 1);
    foreign.sheet("build/barn.bmp", {8, 8}, {1, 1}, 1);
    CHECK_FALSE(use_assets(scene, foreign.read()));
    CHECK(scene == before);

    const test::ArtFolder winter;
    winter.sheet("element/base/db016.bmp", {8, 4}, {1, 4}, 116);
    winter.sheet("build/Keep/00.bmp", {8, 8}, {1, 1}, 150);
    winter.sheet("build/other/HUT.bmp", {8, 8}, {1, 1}, 160);
    CHECK(use_assets(scene, winter.read()));
    CHECK(colour_at(0) == Rgba{116, 0, 2, 255});
    CHECK(tiles[{0, 0}].flips() == Tile::flip_horizontal);
    CHECK(colour_at(1).r == 20);
    CHECK(colour_at(2).r == 150);
    CHECK(scene.tilesets.size() == 3);
    CHECK(scene.buildings[0].art->body.pixels()[{0, 0}].r == 160);

    winter.sheet("element/base/db016.bmp", {16, 4}, {1, 4}, 1);
    CHECK(test::error_of([&] { use_assets(scene, winter.read()); }) ==
          "the map's tiles are 8x4 rectangles, but the assets' are 16x4 rectangles");
}
