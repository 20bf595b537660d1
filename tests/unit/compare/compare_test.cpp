#include "libmap/compare/compare.hpp"

#include "tests/support/support.hpp"

using namespace libmap;

namespace {

std::string differences_between(const Scene& a, const Scene& b,
                                const CompareOptions& options = {}) {
    std::string text;
    for (const Difference& difference : compare_scenes(a, b, options))
        text += difference.message + '\n';
    return text;
}

Scene with_one_tile(std::uint32_t first_id, int index, Rgba colour = {1, 2, 3, 255}) {
    Scene scene = test::sketch({".."});
    const Tileset art{.name = "art",
                      .tile_size = {1, 1},
                      .sheet = Picture::embed(Image({0, 0, 2, 1}, colour)),
                      .columns = 2,
                      .tile_count = 2};
    scene.tilesets.push_back({first_id, std::make_shared<Tileset>(art)});
    add_tile_layer(scene, "ground").tiles[{1, 0}] = scene.tilesets[0].tile(index);
    return scene;
}

}  // namespace

TEST_CASE("cells are compared field by field") {
    CHECK(differences_between(test::sketch({".#", "2."}), test::sketch({".~", ".#"})) ==
          "walking differs in 1 cell, first at (1,1): open here, blocked there\n"
          "flying differs in 2 cells, first at (1,0): blocked here, open there\n"
          "the height differs in 1 cell, first at (0,1): 2 here, 0 there\n");
    CHECK(differences_between(test::sketch({"."}), test::sketch({".."})) ==
          "cells: 1x1 here, 2x1 there\n");
}

TEST_CASE("barred sides are compared, and a plane with none is like no plane") {
    Scene fenced = test::sketch({".."});
    auto& barred = fenced.cells.edit_barred();
    CHECK(differences_between(fenced, test::sketch({".."})).empty());
    barred[{1, 0}] = side::left | side::up;
    CHECK(differences_between(fenced, test::sketch({".."})) ==
          "the set of barred sides differs in 1 cell, first at (1,0): left and up here, none "
          "there\n");
}

TEST_CASE("regions are compared by what they hold and do, in any order") {
    Scene a = test::sketch({"...", "..."});
    a.regions = {{.object = 1, .script = "5", .shape = shape_of({}, {0, 0, 2, 1})},
                 {.object = 2, .shape = {.position = {70, 40}}}};
    Scene b = a;
    b.regions = {{.object = 0, .shape = shape_of({}, {2, 1, 1, 1})}, a.regions[0]};
    CHECK(differences_between(a, b).empty());
    CHECK_FALSE(differences_between(a, b, {.same_format = true}).empty());

    b.regions[1].script = "6";
    b.regions.push_back(b.regions[0]);
    CHECK(differences_between(a, b) ==
          "trigger #1: script 5 here, 6 there\ntrigger #0 is only there\n");
    CHECK(differences_between(a, b, {.only = {Aspect::cells}}).empty());
}

TEST_CASE("a changed region is known by its name or place, whatever its number") {
    Scene a = test::sketch({"..."});
    a.regions = {{.object = 1, .name = "gate", .shape = shape_of({}, {0, 0, 1, 1})},
                 {.object = 2, .name = "well", .shape = shape_of({}, {1, 0, 1, 1})},
                 {.object = 3, .shape = shape_of({}, {2, 0, 1, 1})}};
    Scene b = a;
    for (Region& region : b.regions) {
        ++region.object;
        region.script = "7";
    }
    CHECK(differences_between(a, b) ==
          "trigger \"gate\": script none here, 7 there\n"
          "trigger \"well\": script none here, 7 there\n"
          "trigger #3: script none here, 7 there\n");

    b = a;
    b.regions[0].name = "door";
    CHECK(differences_between(a, b) == "trigger \"gate\": name gate here, door there\n");
}

TEST_CASE("tiles are compared whatever their numbering, and so is their art") {
    CHECK(differences_between(with_one_tile(1, 1), with_one_tile(50, 1)).empty());
    CHECK(differences_between(with_one_tile(1, 1), with_one_tile(2, 0)) ==
          "layer \"ground\" differs in 1 tile, first at tile (1,0): 1 of \"art\" here, 0 of "
          "\"art\" there\n");
    CHECK(differences_between(with_one_tile(1, 1), with_one_tile(1, 1, {9, 9, 9, 255})) ==
          "tileset \"art\": the pictures differ\n");
    CHECK(differences_between(with_one_tile(1, 1), test::sketch({".."})) ==
          "layer \"ground\" is only here\n");
}

TEST_CASE("a collision layer is content only between maps of one format") {
    Scene tiled = test::sketch({".#"});
    add_tile_layer(tiled, "Collision");
    CHECK(differences_between(tiled, test::sketch({".#"})).empty());
    CHECK_FALSE(differences_between(tiled, test::sketch({".#"}), {.same_format = true}).empty());
}

TEST_CASE("buildings of one name are compared by their art, which is told once") {
    const auto with_huts = [](Rgba colour, PixelPos anchor) {
        Scene scene = test::sketch({".."});
        const auto art = std::make_shared<BuildingArt>(BuildingArt{
            .name = "hut", .body = Picture::embed(Image({0, 0, 2, 2}, colour)), .anchor = anchor});
        scene.buildings = {{1, art, {0, 0}}, {2, art, {1, 0}}};
        return scene;
    };
    const Scene red = with_huts({255, 0, 0, 255}, {1, 1});
    CHECK(differences_between(red, with_huts({255, 0, 0, 255}, {1, 1})).empty());
    CHECK(differences_between(red, with_huts({0, 0, 255, 255}, {1, 1})) ==
          "the art of \"hut\": the pictures differ\n");
    CHECK(differences_between(red, with_huts({255, 0, 0, 255}, {0, 1})) ==
          "the art of \"hut\": anchor (1,1) here, (0,1) there\n");
}
