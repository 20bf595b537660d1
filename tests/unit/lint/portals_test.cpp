#include <set>

#include "libmap/core/hash.hpp"
#include "libmap/lint/lint.hpp"
#include "libmap/lint/reach.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;
using test::count_of;

TEST_CASE("a portal that lands on a blocked cell is found") {
    test::Atlas atlas;
    atlas.add("harbor.tmx", {"..a"}, {"isle:0,0"}).regions[0].name = "ferry";
    atlas.add("isle.tmx", {"##", ".#"});
    const Finding finding = lint_world(atlas.world())[0].at(0);
    CHECK(finding.message == R"(portal "ferry" lands on a blocked cell (0,0) of isle)");
    CHECK(finding.help == "the nearest open cell is (0,1)");
    CHECK(finding.cell == CellPos{0, 0});
    CHECK(finding.landing_map == "isle.tmx");
    CHECK(finding.marks == std::vector<CellPos>{{2, 0}});
}

TEST_CASE("a portal that lands in another portal is found, and a cycle is an error") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"a.b"}, {"b:0,0", "b:0,0"});
    Scene& other = atlas.add("b.tmx", {"a."}, {"a:0,0"});
    auto findings = lint_world(atlas.world());
    CHECK(findings[0].at(0).severity == Severity::error);
    CHECK(findings[0].at(1).severity == Severity::warning);
    CHECK(
        findings[1].at(0).message ==
        "portal #1 lands in portal #1, at (0,0) of a, and so back in itself: a cycle of 2 portals");

    other.regions[0].target.cell = CellPos{1, 0};
    findings = lint_world(atlas.world());
    CHECK_FALSE(has_errors(findings[0]));
    CHECK(findings[0].at(0).help == "the nearest open cell outside a portal is (1,0)");
    CHECK(findings[1].empty());
}

TEST_CASE("an unknown map gets a suggestion, but not a neighbouring number") {
    test::Atlas atlas;
    atlas.add("harbor.tmx", {"a.b.c"}, {"habror:1,0", "001-2:0,0", "torn:0,0"});
    atlas.add("001-1.tmx", {"."});
    const Findings findings = lint_world(atlas.world({.unread = {"torn.tmx"}}))[0];
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].help == R"(add the map or correct the name; did you mean "harbor"?)");
    CHECK(findings[1].help == "add the map or correct the name");
}

TEST_CASE("portal-ambiguous-map: only if neither map is nearer") {
    test::Atlas atlas;
    atlas.add("road.tmx", {"a."}, {"inn:0,0"});
    atlas.add("port/dock.tmx", {"a."}, {"inn:0,0"});
    atlas.add("port/inn.tmx", {"."});
    atlas.add("town/inn.tmx", {"#"});
    const auto findings = lint_world(atlas.world());
    REQUIRE(findings[0].size() == 1);
    CHECK(findings[0][0].rule == "portal-ambiguous-map");
    CHECK(findings[1].empty());
}

TEST_CASE("region-overlap names just the portals that a comparison of all pairs does") {
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        Scene scene{.bounds = {0, 0, 14, 14}};
        scene.cells = Cells(cell_bounds(scene));
        for (int i = random.between(2, 14); i > 0; --i) {
            const CellRect box{random.below(10), random.below(10), random.between(1, 5),
                               random.between(1, 5)};
            Region& portal = test::add_portal(scene, box, std::to_string(random.below(3)) + ":0,0");
            portal.name = std::to_string(portal.object);
            if (round % 2 == 1 && random.chance(0.5)) portal.shape.kind = ShapeKind::ellipse;
        }
        const RegionIndex index(scene);
        std::set<int> expected;
        for (const CellPos cell : scene.cells.bounds()) {
            const auto here = index.at(cell);
            for (const int a : here) {
                for (const int b : here) {
                    if (scene.regions[a].target != scene.regions[b].target) expected.insert(a + 1);
                }
            }
        }
        std::set<int> named;
        for (const Finding& finding : lint_map(scene)) {
            const int other = std::stoi(finding.message.substr(finding.message.rfind(" \"") + 2));
            REQUIRE(index.cells(other - 1).contains(*finding.cell));
            REQUIRE(index.cells(*finding.object - 1).contains(*finding.cell));
            REQUIRE(scene.regions[other - 1].target != scene.regions[*finding.object - 1].target);
            named.insert({*finding.object, other});
        }
        REQUIRE(named == expected);
    }
}

TEST_CASE("a pile of portals gets a finding for each, not for each pair") {
    Scene scene = test::sketch({"."});
    for (int i = 0; i < 300; ++i) test::add_portal(scene, {0, 0, 1, 1}, "a:0," + std::to_string(i));
    scene.regions[0].properties = {{"ignore"}};
    const Findings findings = lint_map(scene);
    CHECK(findings.size() == 299);
    CHECK(findings[0].object == 1);
    CHECK(findings[0].severity == Severity::note);
    CHECK(findings[1].severity == Severity::error);
}

TEST_CASE("map-unreachable is one finding for each map, and no-way-back names the portal") {
    test::Atlas atlas;
    atlas.add("attic.tmx", {"a."}, {"town:1,0"});
    atlas.add("cellar.tmx", {"."});
    atlas.add("pit.tmx", {"."});
    atlas.add("town.tmx", {"S.a"}, {"pit:0,0"});
    const auto findings_with = [&](std::vector<Link> links) {
        const World world = atlas.world({.links = std::move(links)});
        Findings all;
        for (Findings& of_map : check_reach(world, build_graph(world, world.locate({"town"}))))
            append(all, std::move(of_map));
        return all;
    };
    const Findings findings = findings_with({});
    REQUIRE(findings.size() == 3);
    CHECK(findings[0].message == "attic cannot be reached from town");
    CHECK(findings[1].message == "cellar cannot be reached from town");
    CHECK(findings[2].message ==
          "portal #1 leads to (0,0) of pit, from where there is no way back to town");
    CHECK(findings_with({parse_link("pit:0,0 -> attic"), parse_link("cellar <-> town")}).empty());
    CHECK(count_of(findings_with({parse_link("town -> cellar")}), "no-way-back") == 2);
}

TEST_CASE("link-broken: an unknown map, or a cell that is not open") {
    test::Atlas atlas;
    atlas.add("town.tmx", {".#"});
    const auto count_for = [&](const char* link) {
        return check_links(atlas.world({.links = {parse_link(link)}})).size();
    };
    CHECK(count_for("town:0,0 -> town") == 0);
    CHECK(count_for("town -> twon") == 1);
    CHECK(count_for("town:1,0 -> town:2,0") == 2);
}
