#include <fmt/core.h>

#include <map>

#include "libmap/formats/map_list.hpp"
#include "libmap/lint/lint.hpp"
#include "libmap/lint/reach.hpp"
#include "libmap/world/world_route.hpp"
#include "tests/unit/formats/ragnarok/files.hpp"

using namespace libmap;

namespace {

/// 60 cells a side, with a wall at (5,5).
test::TypeRows meadow() {
    test::TypeRows rows(60, std::string(60, '0'));
    rows[5][5] = '1';
    return rows;
}

/// An rAthena with the maps town, field and isle, and one script. In its text, `|` is a tab.
class Athena {
public:
    explicit Athena(std::string script) {
        std::ranges::replace(script, '|', '\t');
        write("db/map_index.txt", "// Maps\ntown\t1\nfield\nisle\nelsewhere\n");
        write("conf/maps_athena.conf", "map: town\nmap: field\nmap: isle\n");
        write("db/map_cache.dat",
              test::cache_of({{"town", meadow()}, {"field", meadow()}, {"isle", meadow()}}));
        write("npc/re/scripts_main.conf", "npc: npc/a.txt\n");
        write("npc/a.txt", script);
    }

    void write(std::string_view name, std::string_view content) const {
        write_file(dir_ / name, content);
    }

    World load() {
        const LoadOptions options{.cache = make_cache()};
        for (const MapEntry& map : list_maps(dir_ / "npc/re/scripts_main.conf", journal_, options))
            scenes_.push_back(load_map(map, options, journal_).scene);
        std::vector<const Scene*> scenes;
        scenes.reserve(scenes_.size());
        for (const Scene& scene : scenes_) scenes.push_back(&scene);
        return World(scenes);
    }

    /// "FILE:LINE RULE" for each finding, those of reading first.
    std::string check() {
        const World world = load();
        Findings findings = journal_.findings;
        for (Findings& more : lint_world(world)) append(findings, std::move(more));
        append(findings, check_links(world));
        std::string text;
        for (const Finding& finding : findings) {
            text += fmt::format("{}:{} {}\n", utf8(Path(finding.place.file).filename()),
                                finding.place.line, finding.rule);
        }
        return text;
    }

private:
    test::TempDir dir_;
    Journal journal_;
    std::vector<Scene> scenes_;
};

CellRect box_of(const Scene& scene, int region) {
    return RegionCells(scene, scene.regions.at(region)).box();
}

}  // namespace

TEST_CASE("warps, duplicates, spawns and NPCs become regions and entities") {
    Athena server(
        "/* town,1,1,0|warp|gone|1,1,field,5,5\n*/\n"
        "town.gat,10,20||warp||gate::g|1,2,field.gat,30,31 // north\n"
        "town,0,0,0|warp2(DISABLED)|side|2,2,field,0,0\n"
        "town,40,40,0|duplicate(g)|copy|0,1\n"
        "town,20,20,3,2|boss_monster|Slime,5|SLIME,1\n"
        "town|monster|Rat|1002,9\n"
        "town,5,5,4|script|Sign\xB0\xA1|111,{ end; }\n"
        "town,7,7,4|marketshop|Stall|111,501:1:1\n"
        "town|mapflag|nosave\n"
        "elsewhere,1,1,0|warp|far|1,1,town,5,5\n");
    const World world = server.load();
    const Scene& town = world.scene(0);
    REQUIRE(town.regions.size() == 5);
    CHECK(box_of(town, 0) == CellRect{9, 18, 3, 5});
    CHECK(town.regions[0].target == Target{"field", CellPos{30, 31}});
    CHECK(town.regions[0].place.line == 3);
    CHECK(box_of(town, 1) == CellRect{0, 0, 3, 3});
    CHECK(town.regions[1].target.random);
    CHECK(town.regions[1].conditional);
    CHECK(box_of(town, 2) == CellRect{40, 39, 1, 3});
    CHECK(town.regions[2].target == town.regions[0].target);
    CHECK(box_of(town, 3) == CellRect{18, 19, 5, 3});
    CHECK(town.regions[4].whole_map);
    REQUIRE(town.entities.size() == 2);
    CHECK(town.entities[0].name == "Sign\\xb0\\xa1");
    CHECK(lint_world(world)[0].empty());
}

TEST_CASE("a landing on a wall is an error for a warp, and one warning for a line of code") {
    Athena server(
        "town,10,10,0|warp|gate|1,1,field,5,5\n"
        "-|script|ferry|-1,{\n"
        "|mes \"} \\\" warp \\\"field\\\",5,5;\"; // warp \"field\",5,5;\n"
        "|if (.@warp) { warp(\"field\", 5, 5); }\n"
        "|warp \"field\",5,5+1; warp \"field\"+.@a$,5,5; warp \"SavePoint\",0,0;\n"
        "|areawarp \"town\",1,1,3,3,\"field.gat\",99,5;\n"
        "|warp \"nowhere\",1,1;\n"
        "}\n"
        "town,30,30,0|duplicate(ferry)|one|100\n"
        "isle,30,30,0|duplicate(ferry)|two|100\n"
        "function|script|uncalled|{ warp \"isle\",5,5; }\n");
    CHECK(server.check() ==
          "a.txt:7 map-not-loaded\na.txt:1 portal-lands-blocked\na.txt:4 script-lands-blocked\n"
          "a.txt:6 script-lands-blocked\na.txt:11 script-lands-blocked\n");
}

TEST_CASE("each line that makes no sense is one finding, and the rest is still checked") {
    Athena server(
        "town,10,10,0 warp gate 1,1,field,9,9\n"
        "town,10,10,0|warp|gate|1,1,field,9\n"
        "town,x,10,0|warp|gate|1,1,field,9,9\n"
        "town,1,1,0|duplicate(nobody)|copy|1,1\n"
        "town,1,1,0|script|open|100,{\n|if (1) {\n|end;\n}\n"
        "town,1,1,0 script spaced 100,{\n|mes \"a\";\n|end;\n}\n"
        "twon,1,1,0|warp|typo|1,1,field,9,9\n"
        "town,20,20,0|warp|last|1,1,field,5,5");
    CHECK(server.check() ==
          "a.txt:1 unreadable-line\na.txt:2 unreadable-line\na.txt:3 unreadable-line\n"
          "a.txt:5 unreadable-line\na.txt:4 unreadable-line\na.txt:13 map-not-loaded\n"
          "a.txt:14 portal-lands-blocked\n");
}

TEST_CASE("lists import and remove, and the first cache that has a map counts") {
    Athena server("town,10,10,0|warp|gate|1,1,field,5,5\ntown,20,20,0|warp|pier|1,1,isle,9,9\n");
    server.write("npc/re/scripts_main.conf",
                 "import: npc/more.conf\r\nnpc: npc/a.txt // again\r\nnpc: npc/lost.txt\r\n"
                 "delnpc: npc/dropped.txt\r\nimport: conf/import/local.txt\r\n");
    server.write("npc/more.conf", "npc: npc/a.txt\nnpc: npc/dropped.txt\nimport: npc/more.conf\n");
    server.write("conf/maps_athena.conf",
                 "map: town\nmap: field\nmap: isle\nmap: elsewhere\ndelmap: isle\n");
    server.write("db/re/map_cache.dat",
                 test::cache_of({{"field", test::TypeRows(9, std::string(9, '0'))}}));
    CHECK(server.check() ==
          "maps_athena.conf:4 map-not-loaded\nscripts_main.conf:3 missing-file\n"
          "a.txt:2 portal-unknown-map\n");
}

TEST_CASE("a warp that scripts turn on and off may lie on another") {
    const std::string warps =
        "town,10,10,0|warp|day|1,1,field,9,9\ntown,10,10,0|warp|night|1,1,isle,9,9\n";
    CHECK(Athena(warps).check() == "a.txt:2 region-overlap\n");
    CHECK(Athena(warps + "-|script|clock|-1,{ disablenpc(\"night\"); }").check().empty());
    CHECK(Athena(warps + "-|script||-1,{|enablenpc \"ni\"+.@end$; }").check().empty());
}

TEST_CASE("scripts' warps are links from near their NPC, which a route takes only if it must") {
    Athena server(
        "town,50,2,0|warp|gate|0,0,field,50,2\n"
        "function|script|F_Sail|{ warp \"isle\",9,9; }\n"
        "town,30,2,0|script|Ferry|100,{ warp \"field\",2,2; F_Sail(); }\n");
    const World world = server.load();
    const std::vector<WorldCell> start{{0, {2, 2}}};
    CHECK(unreached_maps(build_graph(world, start)).empty());
    const auto length_to = [&](WorldCell goal) {
        return find_world_route(world, start, {&goal, 1}).value_or(WorldRoute{-1}).length;
    };
    CHECK(length_to({1, {2, 2}}) == 96);
    CHECK(length_to({2, {9, 9}}) == 14);
    const Scene piped = test::decode("a.scene", test::encode(world.scene(0), "scene"));
    CHECK(piped.script_links.size() == 2);
}
