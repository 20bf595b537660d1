#include <cmath>

#include "libmap/core/file.hpp"
#include "libmap/core/parallel.hpp"
#include "libmap/formats/server/movingai.hpp"
#include "tests/unit/nav/reference.hpp"

using namespace libmap;
using test::compare_routes;
using test::Reference;
using test::sketch;

TEST_CASE("whether a diagonal step may cut a corner is the user's choice") {
    const Scene corner = sketch({".#",  //
                                 ".."});
    CHECK(find_route(WalkGrid(corner), {0, 0}, {1, 1})->length == 2);
    CHECK(find_route(WalkGrid(corner, {Moves::eight_cut}), {0, 0}, {1, 1})->length ==
          doctest::Approx(std::sqrt(2)));

    const Scene squeeze = sketch({".#",  //
                                  "#."});
    CHECK_FALSE(find_route(WalkGrid(squeeze), {0, 0}, {1, 1}));
    CHECK(find_route(WalkGrid(squeeze, {Moves::eight_cut}), {0, 0}, {1, 1}));
}

TEST_CASE("a flier crosses water and cliffs, but no wall") {
    const WalkGrid grid(sketch({".~9.#."}), {.fly = true, .max_step = 1});
    CHECK(find_route(grid, {0, 0}, {3, 0})->length == 3);
    CHECK_FALSE(find_route(grid, {0, 0}, {5, 0}));
}

TEST_CASE("a drop can be taken down and not up") {
    const WalkGrid grid(sketch({"430"}), {.max_step = 1, .max_drop = 3});
    CHECK(find_route(grid, {0, 0}, {2, 0}));
    CHECK_FALSE(find_route(grid, {2, 0}, {0, 0}));
}

TEST_CASE("a route from a cell to itself has that cell, and ends may lie anywhere") {
    const WalkGrid grid(sketch({".#"}));
    CHECK(find_route(grid, {0, 0}, {0, 0})->cells == std::vector<CellPos>{{0, 0}});
    CHECK_FALSE(find_route(grid, {1, 0}, {1, 0}));
    CHECK_FALSE(find_route(grid, {0, 0}, {-2'000'000'000, 2'000'000'000}));
}

TEST_CASE("routes agree with Dijkstra for every movement") {
    test::Dice dice(1);
    int found = 0;
    for (const Movement& movement : test::every_movement()) {
        for (const CellRect bounds :
             {CellRect{-5, -3, 19, 17}, CellRect{0, 0, 62 + dice.below(6), 7}}) {
            const Scene scene = test::random_ground(
                dice, bounds, (10 + dice.below(25)) / (movement.agent_size * 2 - 1),
                1 + dice.below(3));
            found += compare_routes(Reference(scene, movement),
                                    RouteFinder(WalkGrid(scene, movement)), dice, 3, 12);
        }
    }
    CHECK(found > 2500);
}

TEST_CASE("routes agree with Dijkstra among barred sides, also when prepared for many") {
    test::Dice dice(12);
    int found = 0;
    for (const Movement& movement : test::every_movement()) {
        Scene scene = test::random_ground(dice, {-5, -3, 13, 11}, 12 / movement.agent_size, 1);
        test::bar_sides(dice, scene, 25 / (movement.agent_size * 3 - 2));
        RouteFinder finder{WalkGrid(scene, movement)};
        finder.prepare(100'000);
        found += compare_routes(Reference(scene, movement), finder, dice, 3, 12);
    }
    CHECK(found > 1000);
}

TEST_CASE("routes agree with Dijkstra across words of bits, however much is precomputed") {
    test::Dice dice(2);
    for (const auto& [percent, box] :
         {std::pair{0, 1}, {1, 1}, {20, 14}, {15, 4}, {28, 1}, {38, 1}}) {
        const Scene scene = test::random_ground(
            dice, {-70, 3, 126 + dice.below(4), std::max(16, test::rounds(62)) + dice.below(4)},
            percent, box);
        for (const Moves moves : {Moves::four, Moves::eight, Moves::eight_cut}) {
            const Reference reference(scene, {moves});
            RouteFinder finder{WalkGrid(scene, {moves})};
            for (const std::size_t searches : {0, 70, 100'000}) {
                if (searches > 0 && moves != Moves::eight) break;
                CAPTURE(percent);
                CAPTURE(searches);
                finder.prepare(searches, 2);
                compare_routes(reference, finder, dice, 3, 70);
            }
        }
    }
}

TEST_CASE("routes on staggered and hexagonal maps go to the neighbours that are drawn") {
    test::Dice dice(3);
    for (const bool hexagonal : {false, true}) {
        for (int variant = 0; variant < 4; ++variant) {
            Scene scene = test::random_ground(dice, {-3, -5, 12, 13}, 20, 1);
            scene.projection = {hexagonal ? Orientation::hexagonal : Orientation::staggered,
                                {32, 32},
                                1,
                                variant % 2 == 1,
                                variant >= 2,
                                hexagonal ? 16 : 0};
            if (variant % 3 == 0) test::bar_sides(dice, scene, 10);
            for (const Movement& movement :
                 {Movement{}, {Moves::four}, {Moves::eight_cut}, {Moves::eight, false, 1, 2}}) {
                if (hexagonal && movement.moves == Moves::four) continue;
                CHECK(compare_routes(Reference(scene, movement),
                                     RouteFinder(WalkGrid(scene, movement)), dice, 4, 15) > 0);
            }
        }
    }
}

TEST_CASE("what makes no sense on a hexagonal map is refused") {
    Scene scene = sketch({"..", ".."});
    scene.projection.orientation = Orientation::hexagonal;
    CHECK(test::error_of([&] { WalkGrid(scene, {Moves::four}); }).find("six neighbours") !=
          std::string::npos);
    CHECK(test::error_of([&] { WalkGrid(scene, {.agent_size = 2}); }).find("size must be 1") !=
          std::string::npos);
}

TEST_CASE("a route between regions joins their nearest cells") {
    test::Dice dice(4);
    RouteScratch scratch;
    for (int round = 0; round < test::rounds(60); ++round) {
        Scene scene = test::random_ground(dice, {0, 0, 14, 12}, 25, 2);
        if (round % 3 == 0)
            scene.projection = {Orientation::hexagonal, {32, 32}, 1, round % 2 == 0, false, 16};
        std::array<std::vector<CellRun>, 2> runs;
        std::array<std::vector<CellPos>, 2> cells;
        for (int i = 0; i < 6; ++i) {
            const CellPos first = dice.cell_in(scene.cells.bounds().grown(1));
            runs[i % 2].push_back({first.y, first.x, first.x + 3});
            for (const CellPos cell : CellRect{first.x, first.y, 3, 1})
                cells[i % 2].push_back(cell);
        }
        const Reference reference(scene, {});
        const auto distances = reference.distances(cells[0]);
        double best = Reference::unreachable;
        for (const CellPos cell : cells[1]) best = std::min(best, distances.value_or(cell, best));

        Route route;
        const bool found =
            RouteFinder(WalkGrid(scene)).find_between(runs[0], runs[1], scratch, route);
        CHECK((found ? route.length : Reference::unreachable) == doctest::Approx(best));
        if (found) CHECK(reference.walk(route) == doctest::Approx(best));
    }
}

TEST_CASE("a route can avoid some cells, within an effort") {
    const RouteFinder finder{WalkGrid(sketch({".....",  //
                                              ".....",  //
                                              "..#.."}))};
    BitGrid avoided(finder.grid().bounds());
    avoided.set({0, 1}, true);  // No step enters the start.
    avoided.set({2, 1}, true);
    RouteScratch scratch;
    Route route;
    REQUIRE(finder.find_avoiding({0, 1}, {4, 1}, avoided, 100, scratch, route));
    CHECK(route.length == doctest::Approx(2 + 2 * std::sqrt(2)));
    CHECK(route.cells[2] == CellPos{2, 0});

    CHECK_FALSE(finder.find_avoiding({0, 1}, {4, 1}, avoided, 3, scratch, route));
    CHECK(route.cells.empty());
    avoided.set({2, 0}, true);
    CHECK_FALSE(finder.find_avoiding({0, 1}, {4, 1}, avoided, 100, scratch, route));
    CHECK_FALSE(finder.find_avoiding({0, 1}, {40, 1}, avoided, 100, scratch, route));
}

TEST_CASE("waypoints skip what lies in plain sight, and touch no wall") {
    const WalkGrid grid(sketch({".......",  //
                                ".......",  //
                                "#####..",  //
                                "......."}));
    CHECK(straighten(grid, find_route(grid, {0, 0}, {6, 1})->cells) ==
          std::vector<CellPos>{{0, 0}, {6, 1}});

    test::Dice dice(5);
    const WalkGrid ground(test::random_ground(dice, {0, 0, 40, 40}, 15, 3));
    for (int round = 0; round < test::rounds(60); ++round) {
        const auto route =
            find_route(ground, dice.cell_in(ground.bounds()), dice.cell_in(ground.bounds()));
        if (!route) continue;
        const auto waypoints = straighten(ground, route->cells);
        CHECK(
            (waypoints.front() == route->cells.front() && waypoints.back() == route->cells.back()));
        for (std::size_t i = 1; i < waypoints.size(); ++i) {
            const CellPos offset = waypoints[i] - waypoints[i - 1];
            for (int part = 0; part <= 301; ++part) {
                const auto along = [&](int whole) {
                    return static_cast<int>(std::lround(whole * part / 301.0));
                };
                REQUIRE(ground.open(waypoints[i - 1] + CellPos{along(offset.x), along(offset.y)}));
            }
        }
    }
}

TEST_CASE("threads share a finder and get the same lengths" * test::needs_data()) {
    const Path map = test::data_path("movingai/tmw-099-8.map");
    const auto scenarios = parse_scenarios(read_file(Path(map) += ".scen"), "scenario");
    RouteFinder finder{WalkGrid(load_scene(map))};
    finder.prepare(scenarios.size(), 3);
    std::vector<RouteScratch> scratch(3);
    std::vector<double> errors(scenarios.size());
    parallel_for(scenarios.size(), 3, [&](std::size_t i, int worker) {
        const Scenario& line = scenarios[i];
        errors[i] =
            std::abs(finder.length(line.from, line.to, scratch[worker]).value_or(-1) - line.length);
    });
    CHECK(*std::max_element(errors.begin(), errors.end()) < 1e-6);
}

TEST_CASE("a grid too long for the searches is refused") {
    Scene scene;
    scene.cells = Cells({0, 0, 40'000, 1});
    CHECK(test::error_of([&] { WalkGrid(scene, {}); }).ends_with("16384 cells a side"));
}
