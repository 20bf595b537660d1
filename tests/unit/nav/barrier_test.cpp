#include "libmap/nav/barrier.hpp"

#include "libmap/nav/route_end.hpp"
#include "tests/unit/nav/reference.hpp"

using namespace libmap;
using test::sketch;

namespace {

Finding why_no_route(const Scene& scene, const char* from, const char* to,
                     const Movement& movement = {}) {
    const WalkGrid grid(scene, movement);
    return explain_no_route(scene, grid, label_areas(grid), find_route_end(scene, grid, from),
                            find_route_end(scene, grid, to));
}

/// Whether opening up to `count` blocked cells, from `first` on, makes a route.
bool opens_with(Scene& scene, const Movement& movement, CellPos from, CellPos to, std::size_t count,
                CellPos first = {}) {
    const Areas areas = label_areas(WalkGrid(scene, movement));
    bool opens = areas.area_at(from) == areas.area_at(to);
    for (const CellPos cell : scene.cells.bounds()) {
        if (opens || count == 0 || cell < first || scene.cells.walkable(cell)) continue;
        scene.cells.walk_blocked().set(cell, false);
        opens = opens_with(scene, movement, from, to, count - 1, cell);
        scene.cells.walk_blocked().set(cell, true);
    }
    return opens;
}

}  // namespace

TEST_CASE("with no route, both areas and the thinnest place of the wall are named") {
    const Finding finding = why_no_route(sketch({".###.",  //
                                                 "..#..",  //
                                                 "..##."}),
                                         "0,0", "4,0");
    CHECK(finding.message ==
          "no route from (0,0) to (4,0): they lie in area 1 (5 cells) and in area 2 (4 cells)");
    CHECK(finding.help == "opening 1 cell would make a way: (2,1)");
    CHECK(finding.marks == std::vector<CellPos>{{2, 1}});
}

TEST_CASE("a blocked end names the nearest open cell") {
    const Finding finding = why_no_route(sketch({".###."}), "0,0", "3,0");
    CHECK(finding.message == "no route from (0,0) to (3,0): (3,0) is blocked");
    CHECK(finding.help == "the nearest open cell is (4,0)");
    CHECK(why_no_route(sketch({"##"}), "0,0", "1,0").help == "the map has no open cell");
    CHECK(why_no_route(sketch({"...", "..."}), "0,0", "2,0", {.agent_size = 2})
              .message.ends_with("(2,0) has no room for an agent of size 2"));
}

TEST_CASE("a cliff is named where no opening would do") {
    const Finding finding = why_no_route(sketch({".#.5"}), "0,0", "3,0", {.max_step = 1});
    CHECK(finding.help ==
          "opening 1 cell and levelling 1 step would make a way: (1,0); onto (3,0)");
}

TEST_CASE("opening a barrier makes a route, and no fewer cells do") {
    test::Dice dice(10);
    int barriers = 0;
    for (int round = 0; round < 150; ++round) {
        const Movement movement{.moves = static_cast<Moves>(round % 3),
                                .agent_size = 1 + round % 2};
        Scene scene = test::random_ground(dice, {0, 0, 7, 6}, round % 2 == 0 ? 55 : 25, 2);
        const WalkGrid grid(scene, movement);
        const auto from = nearest_open(grid, {0, 0});
        const auto to = nearest_open(grid, {6, 5});
        if (!from) continue;
        const CellRun start{from->y, from->x, from->x + 1};
        const auto barrier =
            find_barrier(scene, grid, {&start, 1}, [&](CellPos cell) { return cell == to; });
        REQUIRE(barrier);
        if (const std::size_t count = barrier->blocked.size(); count > 0 && count < 5) {
            CHECK_FALSE(opens_with(scene, movement, *from, *to, count - 1));
            ++barriers;
        }
        for (const CellPos cell : barrier->blocked) scene.cells.walk_blocked().set(cell, false);
        CHECK(find_route(WalkGrid(scene, movement), *from, *to));
    }
    CHECK(barriers > 50);
}

TEST_CASE("clearing the sides and cells of a barrier makes a route") {
    test::Dice dice(13);
    int sides = 0;
    for (int round = 0; round < 240; ++round) {
        const Movement movement{.moves = static_cast<Moves>(round % 3),
                                .agent_size = 1 + round % 4 / 2};
        Scene scene = test::random_ground(dice, {0, 0, 8, 7}, 10, 1);
        test::bar_sides(dice, scene, movement.agent_size == 1 ? 55 : 20);
        const WalkGrid grid(scene, movement);
        const auto from = nearest_open(grid, {0, 0});
        const auto to = nearest_open(grid, {7, 6});
        if (!from) continue;
        const CellRun start{from->y, from->x, from->x + 1};
        const auto barrier =
            find_barrier(scene, grid, {&start, 1}, [&](CellPos cell) { return cell == to; });
        REQUIRE(barrier);
        CHECK(barrier->cells().empty() == find_route(grid, *from, *to).has_value());
        for (const CellPos cell : barrier->blocked) scene.cells.walk_blocked().set(cell, false);
        for (const auto& [a, b] : barrier->barred) {
            auto& barred = scene.cells.edit_barred();
            barred[std::min(a, b)] &= ~(a.y == b.y ? side::right : side::down);
            barred[std::max(a, b)] &= ~(a.y == b.y ? side::left : side::up);
            ++sides;
        }
        CHECK(find_route(WalkGrid(scene, movement), *from, *to));
    }
    CHECK(sides > 100);
}

TEST_CASE("a one-way side is named, with the way that it leads") {
    Scene scene = sketch({"..."});
    scene.cells.edit_barred()[{1, 0}] = side::right;
    const Finding finding = why_no_route(scene, "0,0", "2,0");
    CHECK(finding.message.ends_with("and the way leads only back"));
    CHECK(finding.help == "clearing 1 barred side would make a way: from (1,0) to (2,0)");
}
