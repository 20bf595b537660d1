#include "libmap/formats/tiled/rule_list.hpp"

#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("lists nest, and a filter holds until the end of the list that has it") {
    const test::TempDir folder;
    for (const char* name : {"a.tmx", "b.tmx", "more/c.tmx", "more/d.tmx", "e.tmx"})
        folder.write(name, "");
    const Path list = folder.write(
        "rules.txt",
        "\xEF\xBB\xBF# all\r\n a.tmx \r\n[Town*]\nb.tmx\nmore\\list.txt\n// towns\ne.tmx");
    folder.write("more/list.txt", "c.tmx\n[*cave.tmx]\nd.tmx\n../rules.txt\n");
    const auto names_for = [&](const char* map) {
        Journal journal;
        std::string names;
        for (const Path& file : list_rule_maps(list, map, journal)) names += utf8(file.stem());
        REQUIRE(journal.findings.size() == 1);
        CHECK(journal.findings[0].place == Place{utf8(folder / "more/list.txt"), 4});
        return names;
    };
    CHECK(names_for("maps/town1.tmx") == "abce");
    CHECK(names_for("town/cave.tmx") == "ad");
}

TEST_CASE("a list with a missing file, or without end, is refused") {
    const test::TempDir folder;
    Journal journal;
    const auto error_for = [&](const Path& list) {
        return test::error_of([&] { list_rule_maps(list, "map.tmx", journal); });
    };
    CHECK(error_for(folder.write("rules.txt", "\nlost.tmx"))
              .ends_with("rules.txt:2: there is no file of rules \"lost.tmx\""));
    std::string filters;
    for (int i = 0; i < 1000; ++i) filters += "[*]\n";
    folder.write("0.txt", filters);
    for (int i = 1; i < 30; ++i) {
        const std::string line = std::to_string(i - 1) + ".txt\n";
        folder.write(std::to_string(i) + ".txt", line + line);
    }
    CHECK(error_for(folder / "29.txt").find("entries in a list") != std::string::npos);
}

TEST_CASE("the rules beside a map go before the project's") {
    const test::TempDir folder;
    Journal journal;
    const auto found = [&] { return find_automap_rules(folder / "maps", {}, journal); };
    CHECK(found().empty());
    folder.write("game.tiled-project", R"({"automappingRulesFile": "auto/all.tmx"})");
    const Path of_project = folder.write("auto/all.tmx", "");
    CHECK(found() == of_project);
    const Path beside = folder.write("maps/rules.txt", "");
    CHECK(found() == beside);
}
