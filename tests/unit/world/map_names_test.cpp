#include "libmap/world/map_names.hpp"

#include "libmap/world/link.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

MapNames names_of(std::initializer_list<Path> files) {
    std::vector<MapLabel> labels;
    for (const Path& file : files) labels.push_back({file});
    return MapNames(labels);
}

}  // namespace

TEST_CASE("a map answers to its stem, with or without folders and extension") {
    const auto names = names_of({"maps/harbor.tmx", "maps/south/isle.v2.tmx"});
    CHECK(names.of(1) == "isle.v2");
    for (const char* name :
         {"isle.v2", "isle.v2.tmx", "south/isle.v2", R"(..\south\isle.v2.tmx)"}) {
        CAPTURE(name);
        CHECK(names.find(name).value().map == 1);
        CHECK_FALSE(names.find(name)->other_case);
    }
    for (const char* name : {"isle", "le.v2", "north/isle.v2", "harbor.map", "maps", ""}) {
        CAPTURE(name);
        CHECK_FALSE(names.find(name));
    }
}

TEST_CASE("a name in another letter case is found, unless a map has just that spelling") {
    const auto names = names_of({"Inn.tmx", "inn.tmx", "Isle.tmx"});
    CHECK(names.find("isle").value().other_case);
    CHECK(names.find("inn").value().map == 1);
    CHECK_FALSE(names.find("inn")->other_match);
    CHECK(names.find("INN").value().other_match == 1);
    CHECK(names.of(0) == "Inn");
}

TEST_CASE("of two maps with one stem, a portal means the nearer") {
    const auto names = names_of({"w/port/inn.tmx", "w/port/dock.tmx", "w/town/inn.tmx",
                                 "w/town/old/well.tmx", "w/road.tmx"});
    CHECK(names.of(0) == "port/inn");
    CHECK(names.of(2) == "town/inn");
    CHECK(names.find("inn", 1).value().map == 0);
    CHECK(names.find("inn", 3).value().map == 2);
    CHECK_FALSE(names.find("inn", 3)->other_match);
    CHECK(names.find("inn", 4).value().other_match == 2);
}

TEST_CASE("of a map and its export beside it, a portal means the one in its own format") {
    const auto names = names_of({"a.map", "a.tmx", "b.map", "b.tmx"});
    CHECK(names.of(3) == "b.tmx");
    CHECK(names.find("b", 0).value().map == 2);
    CHECK(names.find("b", 1).value().map == 3);
    CHECK_FALSE(names.find("b", 1)->other_match);
}

TEST_CASE("spots and links are read as users write them") {
    CHECK(parse_spot("isle") == Spot{"isle"});
    CHECK(parse_spot(" 海 岛 : -3, 4") == Spot{"海 岛", CellPos{-3, 4}});
    CHECK(parse_spot("3,4") == Spot{"", CellPos{3, 4}});
    CHECK(parse_spot(R"(C:\maps\isle)") == Spot{R"(C:\maps\isle)"});
    CHECK(parse_link("001-1->001-2") == Link{{"001-1"}, {"001-2"}});
    CHECK(to_string(parse_link("a:3,4<->b")) == "a:3,4 <-> b");
    for (const char* text : {"", "a:", "a:3", "a:3,x", ":3,4", "a:1,2,3", "a:1,99999999999"}) {
        CAPTURE(text);
        CHECK_THROWS_AS(parse_spot(text), Error);
    }
    for (const char* text : {"a", "a ->", "-> b", "a -> b -> c", "3,4 -> b"}) {
        CAPTURE(text);
        CHECK_THROWS_AS(parse_link(text), Error);
    }
}

TEST_CASE("maps that share a file go by their own names, with the file if need be") {
    const std::vector<MapLabel> labels{
        {"a/one.ldtk", "Cave"}, {"a/one.ldtk", "Hill"}, {"b/two.ldtk", "Cave"}};
    const MapNames names(labels);
    CHECK(names.of(0) == "one#Cave");
    CHECK(names.of(1) == "Hill");
    CHECK(names.find("Cave", 1)->map == 0);
    CHECK(names.find("b/two.ldtk#Cave", 1)->map == 2);
    CHECK_FALSE(names.find("one"));
}

TEST_CASE("a path starts at the portal's map or at the game's root") {
    const MapNames names = names_of({"maps/inn.scene", "maps/port/inn.tmx", "maps/port/dock.tmx"});
    CHECK(names.find("../inn", 2)->map == 0);
    CHECK(names.find("./inn", 2)->map == 1);
    CHECK(names.find("res://maps/port/inn.tmx", 0)->map == 1);
    CHECK(names.find("/maps/inn.tmx", 2)->map == 0);
    CHECK_FALSE(names.find("maps/inn.tmz", 2));
}
