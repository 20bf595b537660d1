#include "libmap/nav/audit.hpp"
#include "libmap/nav/route_finder.hpp"
#include "tests/unit/nav/places.hpp"

using namespace libmap;
using test::count_of;
using test::sketch;

namespace {

void put_wall_right_of(Scene& scene, CellPos cell) {
    scene.cells.edit_barred()[cell] |= side::right;
    scene.cells.edit_barred()[cell + CellPos{1, 0}] |= side::left;
}

Findings audit_with_door(Scene scene, CellPos door) {
    test::add_place(scene, RegionKind::portal, "door", {door.x, door.y, 1, 1});
    const WalkGrid grid(scene);
    return audit_map(scene, grid, label_areas(grid));
}

}  // namespace

TEST_CASE("a wall between cells that meets a blocked cell stops every move, and fliers") {
    Scene scene = sketch({"..",  //
                          "#."});
    put_wall_right_of(scene, {0, 0});
    for (const Moves moves : {Moves::four, Moves::eight, Moves::eight_cut}) {
        for (const bool fly : {false, true}) {
            CHECK_FALSE(find_route(WalkGrid(scene, {moves, fly}), {0, 0}, {1, 1}));
            CHECK_FALSE(find_route(WalkGrid(scene, {moves, fly}), {1, 1}, {0, 0}));
        }
    }
}

TEST_CASE("only one who cuts corners steps diagonally round the end of a wall") {
    Scene scene = sketch({"..", ".."});
    put_wall_right_of(scene, {0, 0});
    CHECK_FALSE(WalkGrid(scene).can_step({0, 0}, {1, 1}));
    CHECK(WalkGrid(scene, {Moves::eight_cut}).can_step({0, 0}, {1, 1}));
}

TEST_CASE("waypoints lead round a wall between cells") {
    Scene scene = sketch({"....", "...."});
    put_wall_right_of(scene, {1, 0});
    const WalkGrid grid(scene);
    CHECK(straighten(grid, find_route(grid, {0, 0}, {3, 0})->cells).size() > 2);
}

TEST_CASE("a large agent passes a ledge one way, and no gap in a wall that is too narrow") {
    Scene scene = sketch({".....", "....."});
    scene.cells.edit_barred()[{2, 0}] = side::left;
    CHECK(find_route(WalkGrid(scene, {.agent_size = 2}), {0, 0}, {3, 0}));
    CHECK_FALSE(find_route(WalkGrid(scene, {.agent_size = 2}), {3, 0}, {0, 0}));
    put_wall_right_of(scene, {1, 0});
    CHECK_FALSE(find_route(WalkGrid(scene, {.agent_size = 2}), {0, 0}, {3, 0}));
}

TEST_CASE("a ledge into a dead end is a trap") {
    Scene scene = sketch({"#######", "#.....#", "#######"});
    scene.cells.edit_barred()[{4, 1}] = side::left;
    const Findings findings = audit_with_door(scene, {1, 1});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message ==
          "a one-way step from (3,1) ends at (4,1), in an area of 2 cells with no way out");
}

TEST_CASE("barred sides close the map's edge, and count as collision") {
    Scene scene = sketch({".."});
    scene.cells.edit_barred()[{1, 0}] = side::up | side::down;
    CHECK(count_of(audit_with_door(scene, {0, 0}), "edge-leak") == 1);
    scene.cells.edit_barred()[{1, 0}] |= side::right;
    CHECK(audit_with_door(scene, {0, 0}).empty());
}

TEST_CASE("a gap in the outer wall is found beyond a ledge") {
    Scene scene = sketch({"#####", "#....", "#####"});
    scene.cells.edit_barred()[{3, 1}] = side::left;
    CHECK(count_of(audit_with_door(scene, {1, 1}), "edge-leak") == 1);
}
