#include "libmap/nav/audit.hpp"

#include "tests/unit/nav/places.hpp"

using namespace libmap;
using test::add_place;
using test::count_of;
using test::sketch;

namespace {

Findings audit_of(const Scene& scene, const WorldContext& surroundings = {},
                  const Movement& movement = {}) {
    const WalkGrid grid(scene, movement);
    return audit_map(scene, grid, label_areas(grid), surroundings);
}

Scene hall_and_closet() {
    return sketch({"#########",  //
                   "#....#..#",  //
                   "#....#..#",  //
                   "#########"});
}

}  // namespace

TEST_CASE("a spawn on open cells that are walled in is found") {
    Scene scene = hall_and_closet();
    add_place(scene, RegionKind::spawn, "rats", {6, 1, 2, 2});
    const Findings findings = audit_of(scene);
    REQUIRE(count_of(findings, "unreachable-spawn") == 1);
    CHECK(findings[0].object == 1);
    CHECK(findings[0].cell == CellPos{6, 1});
    CHECK(findings[0].marks == std::vector<CellPos>{{5, 1}});

    CHECK(audit_of(scene, {true, {{7, 2}}})[0].rule == "one-way-trap");
    CHECK(audit_of(scene, {.landings = {{7, 2}}, .exits = {{6, 1}}}).empty());
    CHECK(audit_of(scene, {.landings = {{7, 2}}, .exit_anywhere = true}).empty());
    scene.regions[0].shape = shape_of(scene.projection, {4, 1, 4, 2});
    CHECK(count_of(audit_of(scene), "unreachable-spawn") == 0);
}

TEST_CASE("separate parts, each with its own entrance, are no fault") {
    Scene scene = hall_and_closet();
    add_place(scene, RegionKind::portal, "front", {1, 1, 1, 1});
    add_place(scene, RegionKind::portal, "back", {7, 1, 1, 1});
    add_place(scene, RegionKind::spawn, "rats", {6, 1, 2, 2});
    CHECK(audit_of(scene).empty());
    CHECK(audit_of(scene, {true, {{6, 2}}}).empty());

    const Findings findings = audit_of(scene, {true, {{2, 2}}});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "unreachable-portal");
    CHECK(findings[0].object == 2);
    CHECK(findings[0].severity == Severity::warning);
    CHECK(audit_of(scene, {.world_known = true, .portals_to_other_maps = {1}})[0].severity ==
          Severity::note);
    CHECK(audit_of(scene, {.world_known = true, .starts = {{6, 2}}}).empty());
}

TEST_CASE("a player start must reach a portal, if the map has one") {
    Scene scene = hall_and_closet();
    add_place(scene, RegionKind::start, "", {7, 2, 1, 1});
    CHECK(audit_of(scene).empty());
    add_place(scene, RegionKind::portal, "door", {1, 1, 1, 1});
    CHECK(count_of(audit_of(scene), "start-cut-off") == 1);

    scene.regions[0].shape = shape_of(scene.projection, {0, 2, 1, 1});
    CHECK(audit_of(scene)[0].help == "the nearest open cell is (1,2)");
}

TEST_CASE("unreachable areas make one note, in which the small ones are summed up") {
    const Findings findings = audit_of(sketch({"............#..........#.#..#."}));
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].severity == Severity::note);
    CHECK(findings[0].message ==
          "nobody can reach 4 areas with 14 cells: 10 at (13,0), and besides 3 areas with 4 cells");
}

TEST_CASE("a gap in the outer wall leaks, unless a portal lies across it") {
    Scene scene = sketch({"##.##",  //
                          "#...#",  //
                          "#####"});
    CHECK(audit_of(scene).empty());
    Region& door = add_place(scene, RegionKind::portal, "door", {1, 1, 1, 1});
    REQUIRE(count_of(audit_of(scene), "edge-leak") == 1);
    CHECK(audit_of(scene)[0].cell == CellPos{2, 0});

    SUBCASE("the game closes the border") { scene.closed_border = true; }
    SUBCASE("the portal lies in the gap") { door.shape = shape_of(scene.projection, {2, 0, 1, 1}); }
    CHECK(audit_of(scene).empty());
}

TEST_CASE("a pit that can be dropped into and not left is a trap") {
    Scene scene = sketch({"########",  //
                          "#44440.#",  //
                          "########"});
    const Findings findings = audit_of(scene, {}, {.max_step = 1, .max_drop = 4});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message ==
          "a drop from (4,1) ends at (5,1), in an area of 2 cells with no way out");
    CHECK(count_of(audit_of(scene, {}, {.max_step = 1}), "one-way-trap") == 0);

    add_place(scene, RegionKind::portal, "ladder", {6, 1, 1, 1});
    add_place(scene, RegionKind::start, "", {1, 1, 1, 1});
    CHECK(audit_of(scene, {true}, {.max_step = 1, .max_drop = 4}).empty());
}

TEST_CASE("a large agent reaches a portal by covering it") {
    Scene scene = hall_and_closet();
    add_place(scene, RegionKind::start, "", {1, 1, 1, 1});
    add_place(scene, RegionKind::portal, "door", {4, 2, 1, 1});
    CHECK(count_of(audit_of(scene, {}, {.agent_size = 2}), "start-cut-off") == 0);
    CHECK(count_of(audit_of(scene, {}, {.agent_size = 3}), "start-cut-off") == 1);
}

TEST_CASE("a map on which nothing is blocked is suspect") {
    CHECK(count_of(audit_of(sketch({"..", ".."})), "no-collision") == 1);
    CHECK(audit_of(sketch({"##", "##"})).empty());
}

TEST_CASE("a player start is not cut off if a drop leads to a script's way out") {
    Scene scene = sketch({"40#."});
    add_place(scene, RegionKind::start, "", {0, 0, 1, 1});
    add_place(scene, RegionKind::portal, "door", {3, 0, 1, 1});
    const Movement movement{.max_step = 1, .max_drop = 4};
    CHECK(count_of(audit_of(scene, {}, movement), "start-cut-off") == 1);
    CHECK(count_of(audit_of(scene, {.exits = {{1, 0}}}, movement), "start-cut-off") == 0);
    CHECK(count_of(audit_of(scene, {.exit_anywhere = true}, movement), "start-cut-off") == 0);
}
