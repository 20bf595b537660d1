#include "libmap/edit/editor.hpp"
#include "tests/unit/meaning/game.hpp"

using namespace libmap;
using namespace test;

namespace {

constexpr std::string_view scripted_doors = R"(
    [[portals]]
    objects = { class = "event" }
    match = { "act*" = 'go (?<map>[^,]+),(?<x>\d+),(?<y>\d+).*' }
    map = "{map}"
    tile = "{x},{y}"
    conditional = { where = { "cond*" = "*" } }
)";

std::string thing(int id, std::string_view type, const std::string& properties) {
    return fmt::format(R"(<object id="{}" type="{}" x="16" width="16" height="16">{}</object>)", id,
                       type, properties);
}

}  // namespace

TEST_CASE_FIXTURE(Game, "each property that matches is a portal, and the object stays") {
    declare(scripted_doors);
    const Scene scene = load(
        objects(thing(1, "Event",
                      with({{"act1", "go inn,3,4,0.3"}, {"act2", "go mine,5,6"}, {"cond", ""}})) +
                thing(2, "event", with({{"act1", "say go inn,3,4"}})) + thing(3, "warp", "") +
                thing(4, "start", "")));
    REQUIRE(scene.regions.size() == 3);
    CHECK(scene.regions[0].target == Target{"inn", {}, TilePos{3, 4}});
    CHECK(scene.regions[1].target == Target{"mine", {}, TilePos{5, 6}});
    CHECK(scene.regions[1].conditional);
    CHECK(scene.regions[2].kind == RegionKind::start);
    CHECK(scene.layers[0].objects.size() == 4);
    const std::string before = text();
    reload(scene);
    CHECK(text() == before);
}

TEST_CASE_FIXTURE(Game, "the first entry that finds a landing counts") {
    declare(R"(portals = [{ objects = {}, map = "{to}", place = "{spot}" },
                          { objects = {}, map = "{to}", pixel = "{at}" }])");
    const Scene scene = load(objects(thing(1, "a", with({{"to", "inn"}, {"at", "(8.5, 40)"}})) +
                                     thing(2, "a", with({{"to", "inn"}, {"spot", "hall"}})) +
                                     thing(3, "a", with({{"spot", "only a place"}}))));
    REQUIRE(scene.regions.size() == 2);
    CHECK(scene.regions[0].target.pixel == PlanePoint{8.5, 40});
    CHECK(scene.regions[1].target.place == "hall");
}

TEST_CASE_FIXTURE(Game, "equal tiles side by side make one region") {
    declare(R"(triggers = [{ tiles = { class = "trap" } }])");
    const Scene scene = load(tiles("a", "2,2,1,2,2,2,1,1"), R"(<tile id="1" type="trap"/>)");
    REQUIRE(scene.regions.size() == 2);
    CHECK(cell_bounds(scene.projection, scene.regions[0].shape) == CellRect{0, 0, 2, 2});
    CHECK(cell_bounds(scene.projection, scene.regions[1].shape) == CellRect{3, 0, 1, 1});
}

TEST_CASE_FIXTURE(Game, "a portal is changed in the game's words, or refused") {
    declare(scripted_doors);
    Scene scene = load(objects(thing(1, "event", with({{"act1", "go inn,3,4,0.3"}}))));
    const Scene original = scene;
    Editor editor(scene);
    editor.run("set 1 to=cellar:10,2");
    editor.run("move 1 3,1");
    CHECK(reload(scene).regions == scene.regions);
    CHECK(text().find("go cellar,10,2,0.3") != std::string::npos);
    CHECK(error_of([&] { editor.run("set 1 to=a,b:1,1"); }).find("cannot be written") !=
          std::string::npos);
    editor.run("undo 2");
    CHECK(scene == original);
    editor.run("add portal 0,0,1,1 to=inn:1,1");
    CHECK(error_of([&] { reload(scene); }).find("no entry of [[portals]]") != std::string::npos);
}

TEST_CASE_FIXTURE(Game, "a new portal gets an object in the game's words") {
    declare(
        R"(portals = [{ objects = { class = "door*" }, map = "{to}.tmx", tile = "{col},{row}" }])");
    Scene scene = load(tiles("a", "1,1,1,1,1,1,1,1"));
    Editor(scene).run("add portal 0,0,1,1 to=inn.tmx:7,2");
    const Object door = reload(scene).layers.at(1).objects.at(0);
    CHECK(door.type == "door");
    CHECK(find_property(door.properties, "to")->value == "inn");
    CHECK(find_property(door.properties, "col")->value == "7");
}

TEST_CASE_FIXTURE(Game, "cells are written with the game's own tiles") {
    declare(R"(cells = [{ tiles = { layer = "Collision" }, effect = "block" },
                        { tiles = { layer = "Collision", id = 0 }, effect = "open" }])");
    Scene scene = load(tiles("Ground", "5,5,5,5,5,5,5,5") + tiles("Collision", "1,1,1,3,3,0,0,0"));
    Editor editor(scene);
    editor.run("block 0,0");
    editor.run("open 3,0");
    CHECK(drawn(reload(scene).cells) == "#.../#...");
    CHECK(text().find("5,5,5,5,5,5,5,5") != std::string::npos);
    CHECK(text().find("3,1,1,0,3,0,0,0") != std::string::npos);
    CHECK(text().find("tilewright") == std::string::npos);
}

TEST_CASE_FIXTURE(Game, "cells are written with the game's own objects") {
    declare(R"(cells = [{ tiles = { id = 7 }, effect = "block" },
                        { objects = { class = "collision*" }, effect = "block" }])");
    Scene scene = load(tiles("Ground", "1,1,1,1,1,1,1,8") +
                       objects(R"(<object id="1" type="collision" width="48" height="16"/>)"));
    Editor editor(scene);
    editor.run("open 1,0");
    editor.run("block 0,1,2,1");
    const Scene saved = reload(scene);
    CHECK(drawn(saved.cells) == "#.#./##.#");
    CHECK(saved.layers.at(1).objects.size() == 3);

    const std::string before = text();
    editor.run("open 3,1");
    CHECK(error_of([&] { reload(scene); }).find("a tile on layer \"Ground\" blocks it") !=
          std::string::npos);
    CHECK(text() == before);
}

TEST_CASE_FIXTURE(Game, "cells that a program left alone follow the tiles that it changed") {
    Scene scene = load(tiles("Ground", "2,2,1,1,1,1,1,1"),
                       "<tile id=\"1\">" + with({{"walkable", "false"}}) + "</tile>");
    scene.layers[0].tiles[{0, 0}] = {1};
    scene.cells.walk_blocked().set({3, 1}, true);
    CHECK(drawn(reload(scene).cells) == ".~../...~");
}
