#include "libmap/edit/editor.hpp"

#include <algorithm>

#include "tests/support/support.hpp"

using namespace libmap;
using namespace test;

namespace {

Scene edited(Scene scene, std::initializer_list<std::string_view> lines) {
    Editor editor(scene);
    for (const auto line : lines) editor.run(line);
    return scene;
}

Scene open_field() { return sketch({".....", ".....", ".....", ".....", "....."}); }

Cells field_after(std::string_view line) { return edited(open_field(), {line}).cells; }

/// The error of a command, which must leave the scene as it was.
std::string refusal_of(std::string_view line, const Scene& before = open_field()) {
    Scene scene = before;
    const std::string message = error_of([&] { Editor(scene).run(line); });
    CHECK(scene == before);
    return message;
}

/// Two cells wide, under a roof that reaches one row further.
EditOptions with_hut() {
    static const Assets assets{
        .buildings = {std::make_shared<BuildingArt>(BuildingArt{
            .name = "hut", .footprint = {{0, 0}, {1, 0}}, .covered = {{0, 1}, {1, 1}}})}};
    return {.palette = []() -> const Assets& { return assets; }};
}

}  // namespace

TEST_CASE("each kind of area selects its cells") {
    CHECK(field_after("block 1,2") == sketch({".....", ".....", ".#...", ".....", "....."}).cells);
    CHECK(field_after("walk off 1,1,3,2") ==
          sketch({".....", ".~~~.", ".~~~.", ".....", "....."}).cells);
    CHECK(field_after("block outline 0,0,4,3") ==
          sketch({"####.", "#..#.", "####.", ".....", "....."}).cells);
    CHECK(field_after("height 3 brush 2,2 2") ==
          sketch({".333.", "33333", "33333", "33333", ".333."}).cells);
    CHECK(field_after("block brush 0,0 1") ==
          sketch({"##...", "##...", ".....", ".....", "....."}).cells);
    CHECK(field_after("block line 0,0 4,2 4,4") ==
          sketch({"##...", ".###.", "...##", "....#", "....#"}).cells);
    CHECK(edited(sketch({"..#.", ".#..", "..#."}), {"height 1 fill 0,0"}).cells ==
          sketch({"11#.", "1#..", "11#."}).cells);
}

TEST_CASE("commands are read as people type them") {
    for (const char* line : {"  BLOCK\t1, 2  # the gate", "block (1,2)", "block Rect 1,2,1,1"}) {
        CHECK(field_after(line) == field_after("block 1,2"));
    }
    CHECK(field_after("#1 block 1,2") == open_field().cells);
    const Scene scene =
        edited(open_field(), {R"(add npc 1,1 name="Old #1 = Tom" title=Tom's path='a\b c')"});
    CHECK(scene.entities.at(0).name == "Old #1 = Tom");
    CHECK(scene.entities[0].properties == Properties{{"title", "Tom's"}, {"path", "a\\b c"}});
}

TEST_CASE("a command that is refused changes nothing") {
    CHECK(refusal_of("blok 1,1") == "unknown command \"blok\"; did you mean \"block\"?");
    CHECK(refusal_of("block 3,3,3,1") ==
          "cell (5,3) is outside the map, which runs from (0,0) to (4,4)");
    CHECK(refusal_of("block 1,1 2,2") == "\"2,2\" is one word too many");
    CHECK(refusal_of("block 1,1 style=x") == "the command has no setting \"style\"");
    CHECK(refusal_of("height 128 1,1") == "expected a height from -128 to 127, not \"128\"");
    CHECK(refusal_of("add portal 1,1") == "a portal needs to=MAP:X,Y");
    CHECK(refusal_of("add npc 1,1 name=\"x") == "a closing \" is missing");
    CHECK(refusal_of("undo") == "there is nothing to undo");
    CHECK(refusal_of("resize 20000x1").find("cells a side") != std::string::npos);
    CHECK(refusal_of("paint grass 1,1").starts_with("the map has no terrain"));
}

TEST_CASE("regions and entities are added, moved, set and removed") {
    Scene scene = edited(open_field(), {"add portal 1,1,2,1 name=ferry to=isle:3,4 script=7",
                                        "move ferry 2,3", "add patrol 0,0 2,1", "move patrol 2 1,1",
                                        "add monster 4,4 patrol=2 type=9", "set #3 type= id=55"});
    CHECK(scene.regions.at(0).shape == shape_of({}, {2, 3, 2, 1}));
    CHECK(scene.regions[0].target == Target{"isle", CellPos{3, 4}});
    CHECK(cell_at({}, scene.entities.at(0).points.at(1)) == CellPos{3, 2});
    CHECK(scene.entities.at(1).patrol == 2);
    CHECK(scene.entities[1].id == 55);
    CHECK(scene.entities[1].properties.empty());

    scene = edited(scene, {"remove 2", "remove portal 1"});
    CHECK(scene.regions.empty());
    CHECK_FALSE(scene.entities.at(0).patrol);
}

TEST_CASE("things are listed and removed by kind and place") {
    Scene scene = edited(
        open_field(), {"add npc 1,1", "add npc 4,4 name=Tom", "add spawn 2,2,3,1", "add npc 0,2"});
    Editor editor(scene);
    CHECK(editor.run("list in 4,0,1,5").text == "spawn #3 at 2,2,3,1\nnpc #2 \"Tom\" at 4,4\n");
    CHECK(editor.run("remove entities in 0,0,3,3").text == "removed 2 things\n");
    CHECK(editor.run("list npcs").text == "npc #2 \"Tom\" at 4,4\n");
    CHECK(scene.regions.size() == 1);
}

TEST_CASE("a number that several things have needs a kind") {
    Scene scene = open_field();
    scene.regions.emplace_back();
    scene.entities.emplace_back();
    CHECK(refusal_of("remove 0", scene) ==
          "\"0\" fits trigger #0 and monster #0; give the kind and the number");
    CHECK(edited(scene, {"remove entity 0"}).entities.empty());
}

TEST_CASE("a building takes its footprint and its roof along") {
    Scene scene = open_field();
    Editor editor(scene, with_hut());
    editor.run("add building HUT 0,0");
    editor.run("move hut 1,0");
    CHECK(scene.cells.walk_blocked() ==
          sketch({".##..", ".....", ".....", ".....", "....."}).cells.walk_blocked());
    CHECK(scene.cells[{0, 1}].roof == 0);
    CHECK(scene.cells[{2, 1}].roof == 1);

    const Scene before = scene;
    CHECK(error_of([&] {
              editor.run("add building hut 2,0");
          }).starts_with("hut at (2,0) needs cell (2,0)"));
    CHECK(error_of([&] { editor.run("move hut 4,2"); }).ends_with("outside the map"));
    CHECK(scene == before);
    editor.run("remove building 1");
    CHECK(scene == open_field());
}

TEST_CASE("resizing keeps the top left, and removes what falls outside") {
    const Scene before =
        edited(sketch({"#.3", ".~#"}), {"add npc 0,0", "add npc 2,1", "add trigger 1,0,2,1"});
    const Scene after = edited(before, {"resize 2x3"});
    CHECK(after.cells == sketch({"#.", ".~", ".."}).cells);
    CHECK(after.entities.size() == 1);
    CHECK(after.regions.size() == 1);
    CHECK(edited(before, {"resize 2x3", "undo"}) == before);
}

TEST_CASE("an edit after undo ends the way back to what was undone") {
    Scene scene = open_field();
    Editor editor(scene);
    for (const char* line : {"block 0,0", "block 1,0", "block 1,0", "undo 2", "block 2,0"})
        editor.run(line);
    CHECK(scene.cells == edited(open_field(), {"block 0,0", "block 2,0"}).cells);
    CHECK(error_of([&] { editor.run("redo"); }) == "there is nothing to redo");
    CHECK(error_of([&] { editor.run("undo 3"); }) == "only 2 commands to undo");
    editor.run("undo 2");
    CHECK(editor.revision() == 0);
}

TEST_CASE("the history's memory follows the change, not the map") {
    const auto memory_on = [](int side) {
        Scene scene;
        scene.bounds = {0, 0, side, side};
        scene.cells = Cells(cell_bounds(scene));
        add_tile_layer(scene, "ground");
        Editor editor(scene);
        for (int i = 0; i < 200; ++i)
            editor.run("height " + std::to_string(i % 100) + " brush 9,9 3");
        editor.run("resize " + std::to_string(side + 1) + 'x' + std::to_string(side - 1));
        editor.run("undo 201");
        return editor.history_memory();
    };
    CHECK(memory_on(900) == memory_on(102));
    CHECK(memory_on(102) < 100'000);
}

TEST_CASE("completion offers what can follow") {
    Scene scene = edited(open_field(), {"add npc 1,1 name=Tom"});
    const Editor editor(scene, with_hut());
    const auto offers = [&](const std::vector<std::string>& words, std::string_view next) {
        const auto all = editor.completions(words);
        return std::find(all.begin(), all.end(), next) != all.end();
    };
    CHECK(offers({}, "undo"));
    CHECK(offers({"walk"}, "off"));
    CHECK(offers({"walk", "off"}, "brush"));
    CHECK(offers({"add", "building"}, "hut"));
    CHECK(offers({"move"}, "Tom"));
    CHECK(offers({"remove", "npc"}, "1"));
    CHECK_FALSE(offers({"block"}, "undo"));
}
