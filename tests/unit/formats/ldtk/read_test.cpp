#include "libmap/formats/conventions.hpp"
#include "libmap/scene/auto_layer.hpp"
#include "libmap/world/world.hpp"
#include "tests/unit/formats/ldtk/keep.hpp"

using namespace libmap;

TEST_CASE("IntGrid values make cells by number or by name, and their art does not") {
    const Keep keep;
    CHECK(keep.load("Yard").cells.empty());
    CHECK(walls_of(keep.load("Yard", blocking("{ layer = 'Walls' }"))) ==
          "######/##...#/#...../######/");
    CHECK(walls_of(keep.load("Yard", blocking("{ layer = 'Walls', id = 2 }"))) ==
          "....../.#..../....../....../");
    CHECK(walls_of(keep.load("Yard", blocking("{ layer = 'Walls', id = 'stone' }"))) ==
          "######/#....#/#...../######/");
}

TEST_CASE("each of a tile's tags is a class and a property, wherever it lies in a stack") {
    const Keep keep;
    for (const std::string selector :
         {"{ class = 'Heavy' }", "{ class = 'Wooden', id = 5 }", "{ where = { Heavy = true } }",
          "{ where = { Stuff = 'Heavy' } }"})
        CHECK(walls_of(keep.load("Yard", blocking(selector))) == "....../...#../....../....../");
}

TEST_CASE("a coarser grid covers several cells, and an offset moves them") {
    Keep keep;
    keep.layer(0, 4)["intGridCsv"][1] = 1.0;
    keep.layer(0, 4)["__pxTotalOffsetY"] = 7;
    keep.json["defs"]["tilesets"][0]["tileGridSize"] = 16;
    keep.store_json();
    CHECK(walls_of(keep.load("Yard", blocking("{ layer = 'Zones' }"))) ==
          "....../..##../..##../....../");
    keep.layer(0, 1)["gridTiles"][0]["t"] = 3;
    keep.store_json();
    CHECK(walls_of(keep.load("Yard", blocking("{ layer = 'Decor' }"))) ==
          "....../...##./...##./....../");
}

TEST_CASE("an entity lies around its pivot, and a reference leads to another level") {
    const Keep keep;
    const std::string words =
        "[[starts]]\nobjects = { class = 'Player' }\n"
        "[[portals]]\nobjects = { class = 'Stairs' }\nplace = '{to}'\n";
    const Scene yard = keep.load("Yard", words);
    CHECK(cell_runs(yard, yard.regions.at(0)) == std::vector<CellRun>{{2, 1, 2}});

    const Scene hall = keep.load("Hall", words);
    const Scene cellar = keep.load("Cellar", words);
    const World world({&hall, &cellar});
    REQUIRE(world.passages().size() == 2);
    CHECK(world.passages()[0].target->map == 1);
    CHECK(world.passages()[0].landing == CellPos{1, 1});
    CHECK(world.passages()[1].landing == CellPos{2, 2});
}

TEST_CASE("a level is read again by other conventions") {
    const Keep keep;
    Scene scene = keep.load("Yard", blocking("{ layer = 'Walls' }"));
    const Scene expected = keep.load("Yard", blocking("{ layer = 'Walls', id = 2 }"));
    adopt_conventions(scene, {.cache = make_cache(), .conventions = expected.conventions});
    CHECK(scene == expected);
}

TEST_CASE("levels of several worlds have unique names, and rows of levels do not touch") {
    Keep keep;
    const auto levels = std::exchange(keep.json["levels"], nlohmann::ordered_json::array());
    keep.json["worlds"] = {
        {{"identifier", "Day"}, {"worldLayout", "LinearHorizontal"}, {"levels", levels}},
        {{"identifier", "Night"}, {"worldLayout", "Free"}, {"levels", {levels[1]}}}};
    keep.store_json();
    CHECK(keep.load("Yard").position == PixelPos{0, 0});
    CHECK(keep.load("Day.Hall").position == PixelPos{96, 0});
    CHECK(keep.load("Night.Hall").position == PixelPos{48, 8});
    CHECK(keep.load("Night.Hall").layout != keep.load("Day.Hall").layout);
}

TEST_CASE("damage in any level stops the whole project, with its place") {
    const auto error_after = [](const std::string& from, const std::string& to) {
        const Keep keep;
        std::string text = keep.text();
        const std::size_t at = text.rfind(from);
        REQUIRE(at != std::string::npos);
        const auto line = 1 + std::count(text.data(), text.data() + at, '\n');
        write_file(keep.file, text.replace(at, from.size(), to));
        const std::string error = test::error_of([&] { keep.load("Yard"); });
        const std::string place = utf8(keep.file) + ':' + std::to_string(line) + ": ";
        return error.starts_with(place) ? error.substr(place.size()) : error;
    };
    CHECK(error_after("[0,0,0,0]", "[0,0,0]") ==
          R"("intGridCsv" has 3 values, but the layer has 2x2 cells)");
    CHECK(error_after("[0,0,0,0]", "[0,0,-1,0]") == "-1 is not a whole number from 0 to 9999");
    CHECK(error_after(R"("layerDefUid": 5)", R"("layerDefUid": 6)") ==
          R"("layerDefUid" names no layer of the project)");
    CHECK(error_after(R"("px": [24,8])", R"("px": [24,])") == "malformed JSON: expected a number");
    CHECK(error_after(R"("pxWid": 32)", R"("pxWid": "32")") == R"("pxWid" must be a number)");
    CHECK(error_after(R"("size": 3)", R"("size": 4)") == R"("size" must be odd)");
    CHECK(error_after("1.5.3", "0.6.2").find("too old") != std::string::npos);
    CHECK(error_after(R"("tilesetDefUid": 9)", R"("tilesetDefUid": 8)")
              .ends_with("the tileset with the uid 8, which the project does not have"));
}

TEST_CASE("rules are run as the version that saved the project ran them") {
    const auto habits = [](const std::string& version) {
        Keep keep;
        keep.json["jsonVersion"] = version;
        keep.store_json();
        Scene scene = keep.load("Yard");
        std::pair<bool, bool> found;
        retile(scene, {}, [&](const AutoLayer& layer) {
            found = {layer.lays_every_flip, layer.flips_alter_choice};
            return false;
        });
        return found;
    };
    CHECK(habits("0.9.3") == std::pair{false, false});
    CHECK(habits("1.3.3") == std::pair{true, false});
    CHECK(habits("1.5.3") == std::pair{true, true});
}
