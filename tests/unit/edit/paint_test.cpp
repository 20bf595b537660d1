#include "libmap/art/builtin.hpp"
#include "libmap/edit/editor.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

/// A meadow of 8 × 8 tiles in the built-in terrain, after `alter` has had its way with that.
Scene meadow(const std::function<void(Tileset&)>& alter = [](Tileset&) {}) {
    const Assets assets = builtin_assets();
    Tileset tileset = *assets.terrain;
    alter(tileset);
    Scene scene{.projection = assets.projection, .bounds = {0, 0, 8, 8}};
    add_tileset(scene, std::make_shared<const Tileset>(std::move(tileset)));
    Editor(scene).run("paint grass fill 0,0");
    return scene;
}

}  // namespace

TEST_CASE("water blocks in composed tiles as in drawn ones") {
    Scene scene = meadow();
    Editor editor(scene);
    editor.run("paint water 4,4,4,4");
    const Cells lake = scene.cells;
    editor.run("paint dirt 10,0,2,16");
    REQUIRE(scene.tilesets.size() == 2);
    CHECK(scene.cells == lake);
}

TEST_CASE("water blocks where a flipped diamond shows it") {
    Scene drawn = meadow();
    Scene flipped = meadow([](Tileset& tileset) { tileset.turns = {true, true}; });
    for (Scene* scene : {&drawn, &flipped}) Editor(*scene).run("paint water brush 8,8 4");
    CHECK(flipped.cells == drawn.cells);
}

TEST_CASE("with one cell to a tile, a shore that is half water blocks") {
    Scene scene = meadow();
    scene.projection.cells_per_tile = 1;
    Editor(scene).run("paint water 3,3");
    CHECK(scene.cells.walk_blocked().count() == 5);
}

TEST_CASE("a river of an edge set blocks its own tiles") {
    Scene scene = meadow([](Tileset& tileset) {
        TerrainSet& set = tileset.terrain_sets.at(0);
        set = {.kind = TerrainKind::edge,
               .terrains = {{.name = "grass"},
                            {.name = "river", .properties = {{"walkable", "false"}}}}};
        for (int piece = 0; piece < 16; ++piece) {
            for (int i = 0; i < 4; ++i) set.tiles[piece][2 * i] = 1 + (piece >> i & 1);
        }
    });
    Editor(scene).run("paint river line 4,4 8,4");
    CHECK(scene.cells.walk_blocked().count() == 3 * 4);
}

TEST_CASE("paint passes over the collision layer, whatever its name") {
    Scene scene = meadow();
    scene.layers.push_back(scene.layers.at(0));
    scene.layers[0].name = "Blocking";
    const Scene before = scene;
    Editor(scene, {.collision_layer = "blocking"}).run("paint sand 4,4");
    CHECK(scene.layers[0] == before.layers[0]);
    CHECK(scene.layers[1] != before.layers[1]);
}
