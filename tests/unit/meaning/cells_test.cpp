#include <random>

#include "libmap/meaning/cells.hpp"
#include "tests/unit/meaning/game.hpp"

using namespace libmap;
using namespace test;

TEST_CASE_FIXTURE(Game, "a later entry overrides, and only the declared ones count") {
    const std::string layers = tiles("walls-COLLISIONS", "1,2,3,0,0,0,0,0") +
                               tiles("Collision", "0,0,0,0,2,0,0,0") +
                               tiles("lake", "0,0,0,0,0,0,4,4");
    const std::string water = "<tile id=\"3\">" + with({{"Depth", "2.0"}}) + "</tile>";
    const std::string entries = R"(
        [[cells]]
        tiles = { layer = "*collisions" }
        effect = "block"
        [[cells]]
        tiles = { tileset = "art", id = [0, 7] }
        effect = "open"
        [[cells]]
        tiles = { where = { depth = 2 } }
        effect = "water"
    )";
    declare(entries);
    CHECK(drawn(load(layers, water).cells) == ".##./..~~");
    declare(entries + "[[cells]]\nbuiltin = true");
    CHECK(drawn(load(layers, water).cells) == ".##./#.~~");
}

TEST_CASE_FIXTURE(Game, "a selector sees the groups above a layer, and whether they are shown") {
    declare(
        R"(cells = [{ tiles = { layer = "solid", visible = true, unless = { id = 2 } }, effect = "block" }])");
    CHECK(drawn(load("<group name=\"Solid\">" + tiles("a", "1,3,0,0,0,0,0,0") +
                     tiles("b", "0,0,1,0,0,0,0,0", "visible=\"0\"") + "</group>")
                    .cells) == "#.../....");
    CHECK(load(tiles("other", "1,1,1,1,1,1,1,1")).cells.empty());
}

TEST_CASE_FIXTURE(Game, "shapes block the centres that they cover") {
    const std::string shapes = R"(
        <tile id="0"><objectgroup><object x="0" y="0" width="30" height="16"/></objectgroup></tile>
        <tile id="1"><objectgroup><object x="0" y="0" width="4" height="16"/></objectgroup></tile>)";
    declare(R"(cells = [{ tiles = {}, effect = "shapes" }])");
    CHECK(drawn(load(tiles("a", "1,0,0,2,3,0,0,0"), shapes).cells) == "##../....");
}

TEST_CASE_FIXTURE(Game, "a clear tile on the collision layer blocks by its shapes") {
    write("sheet.png", encode_png(Image({0, 0, 128, 16})));
    const Scene scene =
        load(tiles("Collision", "1,2,0,0,0,0,0,0"),
             R"(<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>)");
    CHECK(drawn(scene.cells) == "#.../....");
}

TEST_CASE_FIXTURE(Game, "a line bars the steps that cross it, and blocks no cell") {
    declare(R"(cells = [{ objects = { class = "line" }, effect = "edge" }])");
    const auto line = [&](std::string_view points) {
        return drawn(load(objects(fmt::format(
                              R"(<object type="line"><polyline points="{}"/></object>)", points)))
                         .cells);
    };
    CHECK(line("32,0 32,16") == ".21./....");
    CHECK(line("32,0 32,16 48,16") == ".29./..4.");
    CHECK(line("24,0 24,32") == "21../21..");
    CHECK(line("64,0 64,32") == "...2/...2");
}

TEST_CASE_FIXTURE(Game, "sides make ledges, and a cell with no way in is blocked") {
    declare(R"(cells = [{ tiles = {}, effect = "sides", enter = "{in}", leave = "{out}" }])");
    const std::string ledges = "<tile id=\"1\">" + with({{"in", "left"}, {"out", "right, down"}}) +
                               "</tile><tile id=\"2\">" + with({{"in", ""}}) +
                               "</tile><tile id=\"3\">" + with({{"in", "sideways"}}) + "</tile>";
    CHECK(drawn(load(tiles("a", "1,2,1,3,1,1,1,1"), ledges).cells) == ".51#/.4..");
    CHECK(error_of([&] { load(tiles("a", "4,0,0,0,0,0,0,0"), ledges); }).find("\"sideways\"") !=
          std::string::npos);
}

TEST_CASE_FIXTURE(Game, "a part of a map reads like the whole, and each cell knows its causes") {
    declare(R"(cells = [{ tiles = {}, effect = "sides", enter = "{in}" },
                        { tiles = {}, effect = "shapes" },
                        { tiles = { layer = "b", id = 3 }, effect = "open" }])");
    const std::string kinds =
        R"(<tile id="0"><objectgroup><object x="-16" width="48" height="16"/></objectgroup></tile><tile id="1">)" +
        with({{"in", "up"}}) + "</tile>";
    // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat
    std::mt19937 random(7);
    for (int round = 0; round < 20; ++round) {
        const auto csv = [&] {
            std::string text;
            for (int i = 0; i < 8; ++i) text += (i > 0 ? "," : "") + std::to_string(random() % 7);
            return text;
        };
        const std::string lower = tiles("a", csv());
        const Scene scene = load(lower + tiles("b", csv()), kinds);
        for (const CellPos at : scene.cells.bounds()) {
            CHECK(read_cells(scene, CellRect{at.x, at.y, 1, 1})[at] == scene.cells[at]);
            const std::vector<CellCause> causes = causes_of(scene, at);
            CHECK(scene.cells.walkable(at) == (causes.empty() || causes.back().effect.clears));
        }
    }
}

TEST_CASE_FIXTURE(Game, "a wrong config is refused with its line and cause") {
    const auto refusal = [&](const std::string& entry) {
        const std::string message = error_of([&] { declare("# A game\n" + entry); });
        return message.substr(message.find("toml") + 4);
    };
    CHECK(refusal("[[cells]]\ntiles = { layr = \"a\" }\neffect = \"block\"") ==
          ":3: unknown key \"layr\" in [tiles]; did you mean \"layer\"?");
    CHECK(refusal("[[cells]]\ntiles = {}\neffect = \"solid\"").starts_with(":4: effect is"));
    CHECK(refusal("[[cells]]\neffect = \"block\"").starts_with(":2: [[cells]] needs \"tiles\""));
    CHECK(refusal("[[portals]]\nobjects = {}\nmap = \"{a\"").starts_with(":4: \"{a\" has a brace"));
    CHECK(refusal("[[portals]]\nobjects = {}\nmap = \"{object.nam}\"").starts_with(":4: nothing"));
    CHECK(refusal("[[portals]]\nobjects = {}\nmatch = { a = '(' }").starts_with(":4: the pattern"));
}
