#include <cmath>

#include "libmap/nav/search/contraction.hpp"
#include "libmap/nav/search/distance_table.hpp"
#include "tests/unit/nav/reference.hpp"

using namespace libmap;

namespace {

Scene ground_where(CellRect bounds, const std::function<bool(CellPos)>& is_blocked) {
    Scene scene;
    scene.cells = Cells(bounds);
    for (const CellPos cell : bounds) scene.cells.walk_blocked().set(cell, is_blocked(cell));
    return scene;
}

/// Discs and diamonds, whose outlines are stairs of every slope, as on a strategy game's map.
Scene rounded_ground(test::Dice& dice, CellRect bounds) {
    std::vector<std::pair<CellPos, int>> shapes(3 + dice.below(12));
    for (auto& shape : shapes) shape = {dice.cell_in(bounds), 1 + dice.below(8)};
    return ground_where(bounds, [&](CellPos cell) {
        return std::any_of(shapes.begin(), shapes.end(), [&](const auto& shape) {
            const auto [x, y] = cell - shape.first;
            const int radius = shape.second;
            return radius % 2 == 0 ? x * x + y * y <= radius * radius
                                   : std::abs(x) + 2 * std::abs(y) <= 2 * radius;
        });
    });
}

nav::Hierarchy hierarchy_of(const Scene& scene, std::size_t searches) {
    return contract(nav::SubgoalGraph(nav::BitPlane::framed(WalkGrid(scene).open_cells())),
                    searches);
}

int compare_prepared(const Scene& scene, std::size_t searches, test::Dice& dice, int starts,
                     int goals) {
    RouteFinder finder{WalkGrid(scene)};
    finder.prepare(searches);
    return test::compare_routes(test::Reference(scene, {}), finder, dice, starts, goals);
}

}  // namespace

TEST_CASE("a weight gives back the cost of its steps") {
    test::Dice dice(20);
    for (int round = 0; round < 1000; ++round) {
        const int straights = dice.below(1'000'000);
        const int diagonals = dice.below(nav::straight_weight);
        REQUIRE(nav::cost_of(straights * nav::straight_weight + diagonals * nav::diagonal_weight) ==
                straights * nav::straight_cost + diagonals * nav::diagonal_cost);
    }
    CHECK(nav::in_cells(nav::cost_of(5'000'000 * nav::diagonal_weight)) ==
          doctest::Approx(5e6 * std::sqrt(2)).epsilon(1e-10));
}

TEST_CASE("routes through a hierarchy agree with Dijkstra, whatever the size of its table") {
    test::Dice dice(21);
    int found = 0;
    for (int round = 0; round < test::rounds(60); ++round) {
        CAPTURE(round);
        const bool wide = round % 4 < 2;
        const Size size{10 + dice.below(wide ? 70 : 20), 10 + dice.below(wide ? 20 : 70)};
        const CellRect bounds{0, 0, size.width, size.height};
        const Scene scene =
            round % 2 == 0 ? rounded_ground(dice, bounds)
                           : test::random_ground(dice, bounds, dice.below(40), 1 + dice.below(4));
        found += compare_prepared(scene, std::size_t{64} << dice.below(10), dice, 4, 60);
    }
    CHECK(found > 60 * test::rounds(60));
}

TEST_CASE("scattered obstacles leave a core, through which routes are the same on any threads") {
    test::Dice dice(22);
    const CellRect bounds{0, 0, 110, 100};
    const Scene scene = test::random_ground(dice, bounds, 12, 1);
    const nav::Hierarchy hierarchy = hierarchy_of(scene, 100);
    REQUIRE(hierarchy.core_size > 0);
    REQUIRE(hierarchy.core_size < hierarchy.graph.size());
    CHECK(compare_prepared(scene, 100, dice, 4, 150) > 300);

    std::array finders{RouteFinder(WalkGrid(scene)), RouteFinder(WalkGrid(scene))};
    finders[0].prepare(100, 1);
    finders[1].prepare(100, 3);
    RouteScratch scratch;
    std::array<Route, 2> routes;
    for (int round = 0; round < 50; ++round) {
        const CellPos from = dice.cell_in(bounds);
        const CellPos to = dice.cell_in(bounds);
        for (int i = 0; i < 2; ++i) finders[i].find(from, to, scratch, routes[i]);
        REQUIRE(routes[0].cells == routes[1].cells);
    }
}

TEST_CASE("routes too long for the table, or for one shortcut, are exact") {
    test::Dice dice(23);
    const auto winding = [](int width, int lanes) {
        return ground_where({0, 0, width, 2 * lanes - 1}, [=](CellPos cell) {
            return cell.y % 2 == 1 && cell.x != (cell.y % 4 == 1 ? 0 : width - 1);
        });
    };
    const Scene too_long_for_table = winding(1000, 18);
    const nav::Hierarchy whole = hierarchy_of(too_long_for_table, 1000);
    REQUIRE(whole.core_size == 0);
    CHECK(nav::DistanceTable(whole.graph, whole.graph.size()).size() < whole.graph.size());
    CHECK(compare_prepared(too_long_for_table, 1000, dice, 3, 12) > 5);

    const Scene too_long_for_shortcut = winding(7000, 7);
    CHECK(hierarchy_of(too_long_for_shortcut, 1000).core_size > 0);
    CHECK(compare_prepared(too_long_for_shortcut, 1000, dice, 2, 12) > 5);
}
