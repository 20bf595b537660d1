#include "libmap/nav/expectations.hpp"

#include "tests/unit/nav/places.hpp"

using namespace libmap;

namespace {

std::vector<Expectation> parse_lines(std::string text) {
    return parse_expectations(Bytes(std::move(text)), "e");
}

/// The rule that a line breaks on a small map, or "met".
std::string verdict_on(const char* line) {
    Scene scene = test::sketch({".....~..",  //
                                ".....~.."});
    scene.file = "maps/town.tmx";
    test::add_place(scene, RegionKind::start, "", {0, 0, 1, 1});
    test::add_place(scene, RegionKind::portal, "north gate", {0, 1, 2, 1});
    test::add_place(scene, RegionKind::trigger, "Inn", {4, 0, 1, 2});
    test::add_place(scene, RegionKind::trigger, "vault", {7, 0, 1, 1});
    const auto results = check_expectations(scene, {}, parse_lines(line));
    if (results.checked == 0) return "skipped";
    return results.findings.empty() ? "met" : results.findings[0].rule;
}

}  // namespace

TEST_CASE("a section names a map of a shared file by its name, its file or both") {
    for (const char* section : {"inn", "game", "maps/game.ldtk", "game.ldtk#Inn"})
        CHECK(libmap::applies_to({.map = section}, "maps/game.ldtk", "Inn"));
    for (const char* section : {"cellar", "game.ldtk#Cellar", "other.ldtk#Inn"})
        CHECK_FALSE(libmap::applies_to({.map = section}, "maps/game.ldtk", "Inn"));
}

TEST_CASE("an expectation is a sentence") {
    const auto lines = parse_lines(
        "# town\r\n\r\n[Town] # its map\r\n"
        "north gate REACHES \"by air\" within 20.5 steps by air at size 2  # why\r\n"
        "#12 is not reachable from 3, 4 on foot\n\"a \"\"b\"\"\" cannot reach 客栈");
    REQUIRE(lines.size() == 3);
    CHECK(lines[0] == Expectation{"Town", "north gate", "by air", true, 20.5, true, 2, {"e", 4}});
    CHECK(lines[1] == Expectation{"Town", "3, 4", "#12", false, {}, false, {}, {"e", 5}});
    CHECK(lines[2] == Expectation{"Town", "a \"b\"", "客栈", false, {}, {}, {}, {"e", 6}});
}

TEST_CASE("a line that is not understood is refused with its number") {
    for (const char* line :
         {"gate", "reaches inn", "gate reaches", "a reaches b within", "a reaches b within -1",
          "a reaches b within 3 miles", "a cannot reach b within 3", "a reaches \"b", "[town", "[]",
          "a reaches b on foot by air", "a reaches b at size 1.5", "a reaches b from c"}) {
        CAPTURE(std::string(line));
        CHECK(test::error_of([&] { parse_lines(std::string("\n") + line); }).starts_with("e:2: "));
    }
}

TEST_CASE("a no-break space is a space, and an empty file is refused") {
    CHECK(parse_lines("a\u00A0reaches\u00A0b") == parse_lines("a reaches b"));
    CHECK(test::error_of([] { parse_lines("\r\n"); }) == "e: the file is empty");
}

TEST_CASE("expectations are held against the map") {
    CHECK(verdict_on("north gate reaches inn within 3 steps") == "met");
    CHECK(verdict_on("north gate reaches inn within 2 steps") == "route-too-long");
    CHECK(verdict_on("vault is not reachable on foot") == "met");
    CHECK(verdict_on("vault is not reachable by air") == "unwanted-route");
    CHECK(verdict_on("vault is reachable") == "no-route");
    CHECK(verdict_on("start reaches #3 at size 2") == "met");
    CHECK(verdict_on("start reaches #3 at size 3") == "no-route");
    CHECK(verdict_on("valut is not reachable") == "unknown-place");
    CHECK(verdict_on("8,0 is not reachable") == "unknown-place");
}

TEST_CASE("a section limits expectations to one map") {
    CHECK(verdict_on("[TOWN]\ninn is reachable") == "met");
    CHECK(verdict_on("[maps\\town.tmx]\ninn is reachable") == "met");
    CHECK(verdict_on("[own]\ninn is reachable") == "skipped");
}
