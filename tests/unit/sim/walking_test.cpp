#include "libmap/sim/walking.hpp"

#include <numbers>

#include "tests/unit/sim/fixtures.hpp"

using namespace libmap;

namespace {

std::vector<CellPos> walk_to_the_end(Walker& walker, WalkingFloor& floor) {
    std::vector<CellPos> cells;
    while (walker.step(floor)) cells.push_back(walker.cell());
    return cells;
}

}  // namespace

TEST_CASE("a standing actor blocks its cell, and a moving one does not") {
    WalkingFloor floor(WalkGrid(test::sketch({".....",  //
                                              "####."})));
    Walker visitor(floor, {0, 0});
    Walker porter(floor, {2, 0});
    CHECK_FALSE(visitor.click(floor, {2, 0}));
    CHECK_FALSE(visitor.click(floor, {3, 0}));
    CHECK(visitor.blocking());

    REQUIRE(porter.click(floor, {4, 1}));
    REQUIRE(visitor.click(floor, {3, 0}));
    CHECK(floor.is_free({0, 0}));
    CHECK(walk_to_the_end(visitor, floor) == std::vector<CellPos>{{1, 0}, {2, 0}, {3, 0}});
    CHECK_FALSE(floor.is_free({3, 0}));
    CHECK(walk_to_the_end(porter, floor).empty());
    CHECK_FALSE(floor.is_free({2, 0}));
}

TEST_CASE("a walker goes round someone who has come to stand in the way") {
    WalkingFloor floor(WalkGrid(test::sketch({".....",  //
                                              "....."})));
    Walker walker(floor, {0, 0});
    REQUIRE(walker.click(floor, {4, 0}));
    const Walker other(floor, {2, 0});
    const auto cells = walk_to_the_end(walker, floor);
    CHECK(cells.size() == 4);
    CHECK(cells[1] == CellPos{2, 1});
    CHECK(walker.cell() == CellPos{4, 0});
}

TEST_CASE("while the button is held, arriving sends the next order") {
    WalkingFloor floor(WalkGrid(test::sketch({".........."})));
    Walker walker(floor, {0, 0});
    REQUIRE(walker.click(floor, {2, 0}));
    walker.hold({2, 0});
    for (int step = 0; step < 5; ++step) CHECK(walker.step(floor));
    walker.release();
    CHECK(walk_to_the_end(walker, floor) == std::vector<CellPos>{{6, 0}});
}

TEST_CASE("a route among standing actors is as short as one among walls in their places") {
    Random random(8);
    for (const Projection& projection : test::projections()) {
        // Where corners may be cut, an actor is just like a wall.
        for (const Moves moves : {Moves::four, Moves::eight_cut}) {
            if (moves == Moves::four && projection.orientation == Orientation::hexagonal) continue;
            const int side = 50 / projection.cells_per_tile;
            Scene scene = test::field({-5, -5, side, side}, projection, 0.1);
            WalkingFloor floor(WalkGrid(scene, {moves}));
            const CellRect bounds = scene.cells.bounds();
            for (const CellPos cell : bounds) {
                if (random.chance(0.15) && floor.take(cell)) scene.cells.set(cell, {true});
            }
            const WalkGrid walls(scene, {moves});
            const auto any_cell = [&] {
                return *nearest_open(walls,
                                     bounds.corner() + CellPos{random.below(50), random.below(50)});
            };
            for (int round = 0; round < 25; ++round) {
                CellPos at = any_cell();
                const CellPos goal = any_cell();
                const auto expected = find_route(walls, at, goal);
                double length = 0;
                for (const CellPos next : floor.route(at, goal)) {
                    REQUIRE(walls.can_step(at, next));
                    for (const auto step : walls.steps_from(at)) {
                        if (step.to == next) length += step.diagonal ? std::numbers::sqrt2 : 1;
                    }
                    at = next;
                }
                CHECK(length == doctest::Approx(expected ? expected->length : 0));
            }
        }
    }
}

TEST_CASE("the limit on effort holds only where actors are in the way") {
    WalkingFloor floor(WalkGrid(test::sketch({"......",  //
                                              "#####.",  //
                                              "......"})),
                       3);
    CHECK(floor.route({0, 0}, {0, 2}).size() == 12);
    floor.take({5, 1});
    CHECK(floor.route({0, 0}, {0, 2}).empty());
}

TEST_CASE("a walker that has left stays off the floor") {
    WalkingFloor floor(WalkGrid(test::sketch({".."})));
    Walker walker(floor, {0, 0});
    walker.leave(floor);
    CHECK_FALSE(walker.step(floor));
    floor.give_up({-500, 500});
    CHECK(floor.is_free({0, 0}));
}
