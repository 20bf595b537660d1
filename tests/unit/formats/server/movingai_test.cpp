#include "libmap/formats/server/movingai.hpp"

#include "tests/unit/formats/server/files.hpp"

using namespace libmap;
using namespace test;

TEST_CASE("Moving AI letters are read, and stay where the cell did not change") {
    const std::string text = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.";
    Scene scene = decode("a.map", text);
    CHECK(scene.cells == sketch({"...#", "##~."}).cells);
    CHECK(encode(scene, "movingai") == text);
    scene.cells.set({1, 0}, {true, true});
    scene.cells.set({0, 1}, {});
    CHECK(encode(scene, "movingai") == "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.@S@\r\n.TW.");
    CHECK(encode(sketch({".#~"}), "movingai") == "type octile\nheight 1\nwidth 3\nmap\n.@W\n");
}

TEST_CASE("a Moving AI map reads the same however it was saved") {
    const std::string text = "\nTYPE Octile\nWidth  2\n\nHeight\t1\nMAP\n.@ \n\n";
    for (const auto encoding : {TextEncoding::plain, TextEncoding::utf8_bom,
                                TextEncoding::utf16le_bom, TextEncoding::utf16be_bom}) {
        const std::string bytes = encode_text(text, encoding);
        CHECK(decode("a.txt", bytes).cells == sketch({".#"}).cells);
        CHECK(encode(decode("a.txt", bytes), "movingai") == bytes);
    }
}

TEST_CASE("a format that has no place for Moving AI's terrain letters says so") {
    const std::string header = "type octile\nheight 1\nwidth 4\nmap\n";
    const Scene scene = decode("a.map", header + ".S@t");
    CHECK(losses(scene, "map") ==
          "note: the map format drops the terrain letters (G, S, O, T) of 2 cells\n");
    CHECK(losses(scene, "movingai").empty());
    CHECK(losses(decode("a.map", header + ".@Ww"), "map").empty());
}

TEST_CASE("a Moving AI map that is saved where it was read keeps its format") {
    const TempDir folder;
    for (const char* name : {"a.map", "a.txt"}) {
        Scene scene = load_scene(folder.write(name, "type octile\nheight 1\nwidth 2\nmap\n.T\n"));
        scene.cells.set({0, 0}, {true, true});
        save_scene(scene, folder / "." / name);
        CHECK(content_of(folder / name) == "type octile\nheight 1\nwidth 2\nmap\n@T\n");
        save_scene(scene, folder / "b.map");
        CHECK(content_of(folder / "b.map").starts_with("MAPU"));
    }
}

TEST_CASE("a damaged Moving AI map is refused at its line") {
    const auto refusal = [](const std::string& rest) {
        return error_of([&] { decode("a.map", "type octile\n" + rest); });
    };
    CHECK(mentions(refusal("height 2\nwidth 2\nmap\n..\n.\n"), "a.map:6: the row has 1 cell"));
    CHECK(mentions(refusal("height 2\nwidth 2\nmap\n..\n"), "cut off"));
    CHECK(mentions(refusal("height 1\nwidth 2\nmap\n..\n..\n"), "a.map:6: the height is 1"));
    CHECK(mentions(refusal("height 1\nwidth 2\nmap\n.x\n"), "a.map:5: \"x\" in column 2"));
    CHECK(mentions(refusal("height 1\nmap\n.\n"), "no width"));
    CHECK(mentions(refusal("height 99999\n"), "cells a side"));
}

TEST_CASE("scenario lines are split at tabs or blanks, and a map's name may have blanks") {
    const auto routes =
        parse_scenarios(Bytes("version 1.0\r\n\r\n0\tmy "
                              "地图.map\t8\t9\t1\t2\t3\t4\t2.82842712\r\n1 b.map 8 9 0 0 0 5 5"),
                        "a.scen");
    REQUIRE(routes.size() == 2);
    CHECK(routes[0].map == "my 地图.map");
    CHECK(routes[0].map_size == Size{8, 9});
    CHECK(routes[0].from == CellPos{1, 2});
    CHECK(routes[0].to == CellPos{3, 4});
    CHECK(routes[0].length == 2.82842712);
    CHECK(routes[1].line == 4);
}

TEST_CASE("a damaged scenario is refused at its line") {
    const auto refusal = [](const char* text) {
        return error_of([&] { parse_scenarios(Bytes(text), "a.scen"); });
    };
    CHECK(mentions(refusal(""), "empty"));
    CHECK(mentions(refusal("type octile\n"), "a.scen:1: not a scenario"));
    CHECK(mentions(refusal("version 2\n"), "only version 1"));
    CHECK(
        mentions(refusal("version 1\n0 8 9 1 2 3 4 5\n"), "a.scen:2: the line has too few fields"));
    CHECK(mentions(refusal("version 1\n0 a.map 8 9 1 2 3 4 far\n"), "\"far\" is no number"));
}
