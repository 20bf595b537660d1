#include <fmt/core.h>

#include "tests/unit/formats/tiled/fixture.hpp"

using namespace libmap;
using namespace test;

namespace {

std::string tile_with(int index, std::initializer_list<std::string_view> properties) {
    return fmt::format(R"(<tile id="{}">{}</tile>)", index, properties_xml(properties));
}

std::string object_layer(std::string_view objects, std::string_view attributes = "") {
    return fmt::format("<objectgroup {}>\n{}\n</objectgroup>\n", attributes, objects);
}

}  // namespace

TEST_CASE_FIXTURE(TiledFolder, "a collision tile blocks unless it is clear or says otherwise") {
    const std::string tileset =
        sheet_tileset(tile_with(2, {"flyable=true"}) + tile_with(3, {"walkable=true"}));
    CHECK(drawing_of(
              load(small_map(tileset + csv_layer("COLLISION", "0,1,2,3,4,2147483650"))).cells) ==
          "..#/~.#");
    const std::string plain = sheet_tileset() + csv_layer("Walls", "2,0,0,0,0,0");
    CHECK(load(small_map(plain)).cells.empty());
    CHECK(drawing_of(
              load(small_map("<group name=\"Collision\">" + plain + "</group>" + sheet_tileset()))
                  .cells) == "#../...");
    options.collision_layer = "walls";
    CHECK(drawing_of(load(small_map(plain + csv_layer("collision", "2,2,2,2,2,2"))).cells) ==
          "#../...");
}

TEST_CASE_FIXTURE(TiledFolder,
                  "tile properties make cells, and a walkable tile bridges what is below") {
    options.property_names = {{"Blocks", "solid"}};
    const Scene scene = load(small_map(
        sheet_tileset(tile_with(1, {"walkable=false"}) + tile_with(2, {"blocks=1"}) +
                      tile_with(3, {"flyable=no"}) + tile_with(4, {"Height=3", "walkable=true"}) +
                      tile_with(5, {"collides=false"}) + tile_with(6, {"height=tall"})) +
        csv_layer("ground", "2,3,4,2,3,7") + csv_layer("above", "0,0,0,5,6,0")));
    CHECK(drawing_of(scene.cells) == "~#^/3#.");
    CHECK(count_of(scene.flaws, "bad-number") == 1);
}

TEST_CASE_FIXTURE(TiledFolder, "a tile's collision shapes turn with it") {
    const std::string tileset =
        properties_xml({"tilewright:cells-per-tile=2"}) +
        sheet_tileset(
            R"(<tile id="1"><objectgroup><object x="8" y="0" width="8" height="8"/></objectgroup></tile>)");
    CHECK(
        drawing_of(load(small_map(tileset +
                                  csv_layer("a", "2,2147483650,1073741826,536870914,2684354562,3")))
                       .cells) == ".##.../.....#/....../#..#..");
    CHECK(
        drawing_of(load(small_map(tileset +
                                  object_layer(
                                      R"(<object gid="2" x="16" y="32" width="32" height="32"/>)")))
                       .cells) == "....##/....##/....../......");
}

TEST_CASE_FIXTURE(TiledFolder,
                  "shapes on a collision object layer block, but regions there do not") {
    const Scene scene =
        load(small_map(object_layer(R"(<object x="0" y="0" width="32" height="16"/>
<object x="20" y="20">)" + properties_xml({"flyable=true"}) +
                                        R"(<point/></object><object type="start" x="0" y="20"/>)",
                                    R"(name="Collision" offsetx="16")")));
    CHECK(drawing_of(scene.cells) == ".##/..~");
}

TEST_CASE_FIXTURE(TiledFolder, "objects are regions by their type") {
    const Scene scene = load(small_map(
        sheet_tileset() +
        object_layer(
            R"(<object id="7" name="ferry" class="WARP" x="16" y="0" width="32" height="16">)" +
            properties_xml({"dest_map=../isle.tmx", "dest_x=004", "dest_y=5", "script_id=12",
                            "region_id=900", "ignore="}) +
            R"(</object>
<object id="8" type="spawn" x="0" y="0"/>
<object id="9" type="Spawn" x="20" y="20"/>
<object id="10" type="npc" x="1" y="1"/>
<object id="11" type="trigger" gid="2" x="16" y="32"/>
<object id="12" type="portal" x="abc" y="0">)" +
            properties_xml({"dest_x=3o", "dest_y=1"}) + "</object>")));
    REQUIRE(scene.regions.size() == 5);
    const Region& ferry = scene.regions[0];
    CHECK(ferry.kind == RegionKind::portal);
    CHECK(ferry.object == 7);
    CHECK(ferry.id == 900);
    CHECK(ferry.script == "12");
    CHECK(ferry.target == Target{"isle", {}, TilePos{4, 5}});
    CHECK(ferry.properties == Properties{{"ignore"}});
    CHECK(ferry.place.line == 7);
    CHECK(scene.regions[1].whole_map);
    CHECK(scene.regions[1].id == 8);
    CHECK(cell_runs(scene, scene.regions[2]) == std::vector<CellRun>{{1, 1, 2}});
    CHECK(cell_runs(scene, scene.regions[3]) == std::vector<CellRun>{{1, 1, 2}});
    CHECK_FALSE(scene.regions[4].target.tile);
    CHECK(count_of(scene.flaws, "bad-number") == 2);
    CHECK(scene.entities.empty());
    CHECK(scene.layers[0].objects.size() == 2);
}

TEST_CASE_FIXTURE(TiledFolder, "on an isometric map both axes of an object count in tile heights") {
    const Scene scene =
        load(replaced(small_map(object_layer(R"(<object type="start" x="40" y="20"/>)"),
                                R"( orientation="isometric")"),
                      R"(tilewidth="16")", R"(tilewidth="32")"));
    CHECK(cell_runs(scene, scene.regions.at(0)) == std::vector<CellRun>{{1, 2, 3}});
}

TEST_CASE_FIXTURE(TiledFolder, "a changed cell is painted with the map's own collision tiles") {
    const std::string text = small_map(sheet_tileset() + csv_layer("Collision", "1,1,6,\n6,1,2"));
    Scene scene = load(text);
    scene.cells.set({0, 0}, {true, true});
    scene.cells.set({2, 1}, {});
    CHECK(save(scene) == replaced(text, "1,1,6,\n6,1,2", "6,1,6,\n6,1,1"));
    scene.cells.set({1, 0}, {true, false});
    CHECK(drawing_of(reload(scene).cells) == "#~#/#..");
}

TEST_CASE_FIXTURE(TiledFolder, "cells that were not changed follow their tiles") {
    const std::string text = small_map(sheet_tileset(tile_with(1, {"solid=true"})) +
                                       csv_layer("ground", "2,2,1,\n1,1,1"));
    Scene scene = load(text);
    scene.layers[0].tiles[{2, 1}] = {2};
    CHECK(save(scene) == replaced(text, "1,1,1", "1,1,2"));
    scene.cells.set({0, 0}, {});
    scene.cells.set({0, 1}, {true, true});
    CHECK(drawing_of(reload(scene).cells) == ".#./#.#");
}

TEST_CASE_FIXTURE(TiledFolder, "repainting the collision layer in Tiled still counts") {
    Scene scene = sketch({"###.~~", "##..~~", "12....", "....#."});
    scene.projection.cells_per_tile = 2;
    scene.bounds = {0, 0, 3, 2};
    const std::string text = save(scene);
    check_same_content(load(text), scene);
    CHECK(drawing_of(load(replaced(text, "1,0,2,\n0,0,0", "0,0,0,\n0,2,1")).cells) ==
          "..#.../....../12~~##/..~~##");
}

TEST_CASE_FIXTURE(TiledFolder, "a list of cells that makes no sense is refused") {
    CHECK(refusal(small_map(properties_xml({"tilewright:blocked=1: 2..x"}))) ==
          R"(map.tmx:2: the property tilewright:blocked lists cells like "12: 3..9", not "2..x")");
    CHECK(drawing_of(
              load(small_map(properties_xml({"tilewright:blocked=-1: 0 1: -9..0 2..2000000000"})))
                  .cells) == ".../~.~");
}

TEST_CASE_FIXTURE(TiledFolder,
                  "a server's regions and entities get Tiled's ids and keep their own") {
    Scene scene = sketch({"....", "...."});
    scene.closed_border = true;
    scene.regions = {
        {.object = 0, .script = "7", .shape = shape_of(scene.projection, {1, 0, 0, 2})},
        {.object = 1,
         .id = 55,
         .kind = RegionKind::portal,
         .shape = shape_of(scene.projection, {3, 1, -2, 1}),
         .target = {"isle", CellPos{5, 6}}},
        {.object = 2, .id = 2, .kind = RegionKind::spawn}};
    scene.entities = {{.object = 0,
                       .id = 9,
                       .name = "狼",
                       .points = {{3.3, 4}},
                       .patrol = 0,
                       .placeholder = true},
                      {.object = 1, .kind = EntityKind::npc},
                      {.object = 0, .kind = EntityKind::patrol, .points = {{0.1, 2.7}, {50.3, 7}}}};
    for (const char* name : {"map.tmx", "map.tmj"}) {
        Scene expected = scene;
        expected.regions[0].object = 3;
        for (int i = 0; i < 3; ++i) expected.entities[i].object = 4 + i;
        expected.entities[0].patrol = 6;
        check_same_content(reload(scene, name), expected);
    }
    const Scene moved = load(replaced(save(scene), R"("dest_x" type="int" value="5")",
                                      R"("dest_x" type="int" value="9")"));
    CHECK(moved.regions[1].target.landing(1) == CellPos{9, 6});
}
