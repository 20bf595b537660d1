#include <algorithm>

#include "libmap/core/hash.hpp"
#include "tests/unit/formats/server/files.hpp"

using namespace libmap;
using namespace test;

namespace {

std::string unit(int flag, int height = 0, int reserved = 0) {
    return binary(static_cast<std::int16_t>(flag), static_cast<std::int8_t>(height),
                  static_cast<std::int8_t>(reserved));
}

std::string six_units() {
    return unit(0) + unit(1, 5) + unit(2, -3) + unit(3) + unit(0x7F04, 0, 0x55) +
           unit(-1, -128, -1);
}

Scene with_portal() {
    Scene scene = sketch({"....", "....", "...."});
    scene.regions.push_back({.object = 4,
                             .id = 9,
                             .script = "12",
                             .kind = RegionKind::portal,
                             .name = "渡口",
                             .shape = shape_of({}, {1, 1, 2, 1}),
                             .target = {"isle", CellPos{3, 4}}});
    return scene;
}

}  // namespace

TEST_CASE("a .map with any of the three headers is read, and comes back byte for byte") {
    for (const std::string& flag :
         {std::string("MAPU"), std::string("\x34\x12\xCD\xCD"), std::string("\x07\x80")}) {
        const std::string bytes = flag + binary(3, 2) + six_units();
        const Scene scene = decode("a.bin", bytes);
        CHECK(scene.cells.bounds() == CellRect{0, 0, 3, 2});
        CHECK(scene.cells[{0, 0}] == Cell{});
        CHECK(scene.cells[{1, 0}] == Cell{true, false, 5});
        CHECK(scene.cells[{2, 0}] == Cell{false, true, -3});
        CHECK(scene.cells[{1, 1}] == Cell{});
        CHECK(scene.cells[{2, 1}] == Cell{true, true, -128});
        CHECK(encode(scene, "map") == bytes);
        CHECK(encode(decode("a.scene", encode(scene, "scene")), "map") == bytes);

        const std::string plain = flag + binary(1, 1) + unit(1);
        CHECK(encode(decode("a.map", plain), "map") == plain);
    }
}

TEST_CASE("editing a cell of a .map keeps its other flags and its reserved byte") {
    Scene scene = decode("a.map", "MAPU" + binary(1, 1) + unit(0x7F04, 0, 0x55));
    scene.cells.set({0, 0}, {true, false, 7});
    CHECK(encode(scene, "map") == "MAPU" + binary(1, 1) + unit(0x7F05, 7, 0x55));
}

TEST_CASE("rows of any width agree with reading unit by unit") {
    Random random(1);
    for (const int width : {1, 63, 64, 65, 128, 200}) {
        std::string bytes = "MAPU" + binary(width, 3);
        Cells expected({0, 0, width, 3});
        for (const CellPos at : expected.bounds()) {
            const int flag = random.below(65536);
            const auto height = static_cast<std::int8_t>(at.y == 1 ? random.between(-128, 127) : 0);
            expected.set(at, {(flag & 1) != 0, (flag & 2) != 0, height});
            bytes += unit(flag, height, random.below(256));
        }
        const Scene scene = decode("a.map", bytes);
        CHECK(scene.cells == expected);
        CHECK(encode(scene, "map") == bytes);
    }
}

TEST_CASE("a flat .map keeps neither heights nor its units in memory") {
    const Scene scene = decode("a.map", "MAPU" + binary(2, 1) + unit(1) + unit(3));
    CHECK(scene.cells.heights().empty());
    CHECK(find_source(scene, "map")->bytes.size() == 12);
}

TEST_CASE("a damaged .map is refused with its cause") {
    const auto refusal = [](const std::string& bytes) {
        return error_of([&] { decode("a.map", bytes); });
    };
    const std::string whole = "MAPU" + binary(3, 2) + six_units();
    for (std::size_t length = 4; length < whole.size(); ++length) {
        CHECK(mentions(refusal(whole.substr(0, length)), "a.map: the file is cut off"));
    }
    CHECK(mentions(refusal(whole + "xx"), "too long"));
    CHECK(mentions(refusal("MAPU" + binary(-3, -2) + six_units()), "cannot have -3x-2 cells"));
    CHECK(mentions(refusal("MAPU" + binary(2'000'000'000, 2'000'000'000)), "cells a side"));
    CHECK(mentions(refusal("a linker's map file\n"), "not a map"));
}

TEST_CASE("a .rgn travels with its .map") {
    const TempDir folder;
    Scene scene = with_portal();
    save_scene(scene, folder / "a.map");
    scene.regions[0].place = {utf8(folder / "a.rgn")};
    CHECK(load_scene(folder / "a.map").regions == scene.regions);
    CHECK(load_scene(folder / "a.rgn").regions == scene.regions);
    CHECK(load_scene(folder / "a.rgn").cells.empty());

    SUBCASE("and is emptied when no region remains") {
        save_scene(sketch({"."}), folder / "a.map");
        CHECK(load_scene(folder / "a.map").regions.empty());
    }
    SUBCASE("in any letter case") {
        std::filesystem::rename(folder / "a.rgn", folder / "A.RGN");
        save_scene(load_scene(folder / "a.map"), folder / "a.map");
        CHECK(files_in(folder.path()).size() == 2);
        CHECK(load_scene(folder / "a.map").regions.size() == 1);
    }
    SUBCASE("but is not made for a map without regions") {
        save_scene(sketch({"."}), folder / "b.map");
        CHECK_FALSE(std::filesystem::exists(folder / "b.rgn"));
    }
}

TEST_CASE("a region of any shape keeps just its cells in a .rgn") {
    Random random(2);
    for (int round = 0; round < 60; ++round) {
        Scene scene;
        scene.bounds = {0, 0, 20, 20};
        const auto anywhere = [&] {
            return PlanePoint{random.fraction() * 500, random.fraction() * 500};
        };
        Shape shape{static_cast<ShapeKind>(round % 5), anywhere(), random.fraction() * 200,
                    random.fraction() * 200, round % 2 * 30.0};
        if (shape.kind >= ShapeKind::polygon)
            shape = {.kind = shape.kind,
                     .points = {anywhere(), anywhere(), anywhere(), anywhere(), anywhere()}};
        scene.regions.push_back({.shape = shape});
        Scene back = decode("a.rgn", encode(scene, "rgn"));
        back.bounds = scene.bounds;
        REQUIRE(back.regions.size() == 1);
        CHECK(cell_runs(back, back.regions[0]) == cell_runs(scene, scene.regions[0]));
        back.sources.clear();
        CHECK(encode(back, "rgn") == encode(scene, "rgn"));
    }
}

TEST_CASE("a .rgn keeps an inverted or empty rectangle as it is") {
    for (const CellRect cells : {CellRect{3, 1, -2, 1}, CellRect{1, 1, 0, 2}}) {
        Scene scene = with_portal();
        scene.regions[0].shape = shape_of({}, cells);
        CHECK(decode("a.rgn", encode(scene, "rgn")).regions[0].shape == scene.regions[0].shape);
    }
}

TEST_CASE("a name that does not fit a .rgn is refused, not cut") {
    Scene scene = with_portal();
    scene.regions[0].target.map = std::string(63, 'x');
    CHECK(decode("a.rgn", encode(scene, "rgn")).regions[0].target.map.size() == 63);
    scene.regions[0].target.map += 'x';
    CHECK(mentions(error_of([&] { encode(scene, "rgn"); }),
                   "has 64 bytes, and a .rgn file has room for 63"));
}

TEST_CASE("a damaged .rgn is refused with its cause") {
    const std::string whole = encode(with_portal(), "rgn");
    const auto refusal = [](const std::string& bytes) {
        return error_of([&] { decode("a.rgn", bytes); });
    };
    for (const std::size_t length : {4, 15, 16, 271})
        CHECK(mentions(refusal(whole.substr(0, length)), "cut off"));
    CHECK(mentions(refusal("TRGN" + binary(2, 0, 256)), "version 2"));
    CHECK(mentions(refusal("TRGN" + binary(1, -1, 256)), "objects"));
    CHECK(mentions(refusal("other bytes"), "does not start with TRGN"));
    CHECK(mentions(refusal(whole.substr(0, 56) + std::string(216, 'x')), "zero byte"));
}

TEST_CASE("an infinite map moves to the origin, with its regions, and that is said") {
    Scene scene;
    scene.bounds = {-4, -2, 6, 3};
    scene.cells = Cells(cell_bounds(scene));
    scene.cells.set({-3, -2}, {true});
    scene.regions.push_back({.shape = shape_of({}, {-4, -1, 2, 1})});
    const TempDir folder;
    for (const char* name : {"a.map", "b.scn"}) {
        Journal journal;
        save_scene(scene, folder / name, {}, &journal);
        const Scene back = load_scene(folder / name);
        CHECK_FALSE(back.cells.walkable({1, 0}));
        CHECK(back.regions.at(0).shape == shape_of({}, {0, 1, 2, 1}));
        CHECK(std::any_of(journal.findings.begin(), journal.findings.end(),
                          [](const Finding& f) { return mentions(f.message, "(-4,-2) moves"); }));
    }
}

TEST_CASE("a conversion says what it drops, and nothing when it drops nothing") {
    Scene scene = with_portal();
    scene.cells.set({0, 0}, {true, false, 3});
    CHECK(losses(scene, "map").empty());
    CHECK(losses(scene, "nav") ==
          "note: the nav format drops where flying differs from walking, heights, 1 region\n");
    CHECK(losses(scene, "movingai") == "note: the movingai format drops heights, 1 region\n");
    CHECK(losses(scene, "rgn") == "note: the rgn format drops the cells\n");
}

TEST_CASE("an edit that the map's own format cannot take is a warning") {
    Scene regions = decode("a.rgn", encode(with_portal(), "rgn"));
    CHECK(losses(regions, "rgn").empty());
    regions.cells = Cells(cell_bounds(regions));
    CHECK(losses(regions, "rgn") == "warning: the rgn format drops the cells\n");

    Scene grid = decode("a.nav", encode(sketch({".."}), "nav"));
    grid.cells.set({0, 0}, {.height = 2});
    CHECK(losses(grid, "nav") == "warning: the nav format drops heights\n");

    const Scene pair = load_scene(source_path("tests/frozen/v1.map"));
    CHECK(losses(pair, "rgn") == "note: the rgn format drops the cells\n");
}

TEST_CASE("the frozen files of version 1 are read, and written the same from their content") {
    Scene scene = load_scene(source_path("tests/frozen/v1.map"));
    CHECK(scene.cells == sketch({"#~..", ".3..", "...."}).cells);
    REQUIRE(scene.regions.size() == 3);
    const Region& portal = scene.regions[0];
    CHECK(portal.id == 9);
    CHECK(portal.object == 4);
    CHECK(portal.kind == RegionKind::portal);
    CHECK(portal.name == "渡口");
    CHECK(portal.script == "12");
    CHECK(portal.target == Target{"isle", CellPos{3, 4}});
    CHECK(portal.shape == shape_of({}, {2, 0, 2, 1}));
    CHECK(scene.regions[1].kind == RegionKind::start);
    CHECK(scene.regions[1].shape.kind == ShapeKind::point);
    CHECK(scene.regions[2].ignored());
    CHECK(cell_runs(scene, scene.regions[2]) == std::vector<CellRun>{{1, 2, 3}, {2, 1, 4}});

    scene.sources.clear();
    CHECK(encode(scene, "map") == content_of(source_path("tests/frozen/v1.map")));
    CHECK(encode(scene, "rgn") == content_of(source_path("tests/frozen/v1.rgn")));
}

TEST_CASE("a .nav is read row by row, and keeps values other than 1") {
    const std::string bytes = binary(std::uint16_t{3}, std::uint16_t{2}, 0, 1, 0, 7, 0, 0);
    Scene scene = decode("a.nav", bytes);
    CHECK(scene.cells == sketch({".#.", "#.."}).cells);
    CHECK(scene.closed_border);
    CHECK(encode(scene, "nav") == bytes);
    scene.cells.set({2, 1}, {true});
    CHECK(encode(scene, "nav") == binary(std::uint16_t{3}, std::uint16_t{2}, 0, 1, 0, 7, 0, 1));
    CHECK(mentions(error_of([&] { decode("a.nav", bytes.substr(0, 20)); }), "cut off"));
}

TEST_CASE("a format that has no place for a .nav's values above 1 says so") {
    const std::string header = binary(std::uint16_t{3}, std::uint16_t{1});
    const Scene scene = decode("a.nav", header + binary(1, 2, 256));
    for (const std::string format : {"map", "movingai", "tmx", "tmj"}) {
        CHECK(losses(scene, format) ==
              "note: the " + format + " format drops the .nav values above 1 of 2 blocked cells\n");
    }
    for (const char* format : {"nav", "scn", "scene"}) CHECK(losses(scene, format).empty());
    CHECK(losses(decode("a.nav", header + binary(1, 1, 1)), "map").empty());
}

TEST_CASE("a closed border is missed only where players can reach the edge") {
    Scene scene = sketch({"###", "#.#", "###"});
    scene.closed_border = true;
    CHECK(losses(scene, "map").empty());
    for (const CellPos gap : {CellPos{1, 0}, {0, 1}, {2, 1}, {1, 2}}) {
        Scene open = scene;
        open.cells.set(gap, {});
        CHECK(losses(open, "map") == "note: the map format drops the barrier at the map's edge\n");
        CHECK(mentions(losses(open, "movingai"), "the barrier"));
        for (const char* format : {"nav", "scn", "tmx", "tmj", "scene"}) {
            CHECK(losses(open, format).empty());
        }
    }
}

TEST_CASE("the extension decides for bytes that are both a .nav and an old .map") {
    const std::string bytes = binary(std::uint16_t{3}, std::uint16_t{1}, 1, 1, 0);
    CHECK(decode("a.nav", bytes).bounds.width == 3);
    CHECK(decode("a.map", bytes).bounds.width == 1);
}

TEST_CASE("a format that has no room for barred sides says so") {
    Scene scene = test::sketch({"###", "#.#", "###"});
    scene.cells.edit_barred()[{1, 1}] = side::up;
    CHECK(losses(scene, "map") ==
          "note: the map format drops walls between cells and one-way sides\n");
}
