#include <cmath>
#include <set>

#include "tests/unit/nav/reference.hpp"

using namespace libmap;
using test::Reference;
using test::sketch;

namespace {

/// Holds areas to their definition: cells share one just if each can be reached from the other.
void compare_areas(const Scene& scene, const Movement& movement) {
    const Reference reference(scene, movement);
    const Areas areas = label_areas(WalkGrid(scene, movement));
    const CellRect bounds = scene.cells.bounds();
    std::vector<std::size_t> sizes;
    for (const CellPos cell : bounds.grown(1)) {
        const int area = areas.area_at(cell);
        REQUIRE((area != no_area) == reference.open(cell));
        if (area == static_cast<int>(sizes.size())) {
            REQUIRE(areas.first_cell(area) == cell);
            sizes.push_back(0);
        }
        if (area != no_area) ++sizes.at(area);
    }
    REQUIRE(static_cast<int>(sizes.size()) == areas.count());
    for (int area = 0; area < areas.count(); ++area) {
        REQUIRE(areas.size(area) == sizes[area]);
        const auto distances = reference.distances({areas.first_cell(area)});
        const std::vector<bool> reached = areas.reached_from({&area, 1});
        std::size_t wrong = 0;
        for (const CellPos cell : bounds) {
            const bool expected = distances[cell] != Reference::unreachable;
            if (reference.open(cell) && reached[areas.area_at(cell)] != expected) ++wrong;
        }
        REQUIRE(wrong == 0);
        for (const AreaDrop& drop : areas.drops_from(area)) {
            REQUIRE(reference.step_cost(drop.edge, drop.landing) > 0);
            REQUIRE_FALSE(areas.reached_from({&drop.to, 1})[area]);
        }
    }
}

}  // namespace

TEST_CASE("areas agree with Dijkstra for every movement") {
    test::Dice dice(6);
    for (const Movement& movement : test::every_movement()) {
        compare_areas(
            test::random_ground(dice, {-4, 2, 12, 11}, 40 / (movement.agent_size * 3 - 2), 2),
            movement);
    }
}

TEST_CASE("areas agree with Dijkstra among barred sides") {
    test::Dice dice(11);
    for (const Movement& movement : test::every_movement()) {
        Scene scene = test::random_ground(dice, {-4, 2, 9, 8}, 15 / movement.agent_size, 1);
        test::bar_sides(dice, scene, 45 / (movement.agent_size * 3 - 2));
        compare_areas(scene, movement);
    }
    for (int variant = 0; variant < 16; ++variant) {
        const bool hexagonal = (variant & 4) != 0;
        Scene scene = test::random_ground(dice, {-3, -5, 8, 9}, 15, 1);
        test::bar_sides(dice, scene, 25);
        scene.projection = {hexagonal ? Orientation::hexagonal : Orientation::staggered,
                            {32, 32},
                            1,
                            (variant & 1) != 0,
                            (variant & 2) != 0,
                            hexagonal ? 16 : 0};
        compare_areas(scene, {variant < 8 ? Moves::eight : Moves::eight_cut});
    }
}

TEST_CASE("areas are right where rows span several words") {
    test::Dice dice(7);
    for (const int width : {1, 63, 64, 65, 128, 200}) {
        for (const Moves moves : {Moves::eight, Moves::eight_cut}) {
            for (const int percent : {0, 3, 45, 100}) {
                compare_areas(test::random_ground(dice, {-9, 0, width, 5}, percent, 1), {moves});
            }
        }
    }
}

TEST_CASE("two ramps that drop onto each other are one area") {
    const Scene facing = sketch({"012345",  //
                                 "5####0",  //
                                 "543210"});
    CHECK(label_areas(WalkGrid(facing, {.max_step = 1})).count() == 2);
    CHECK(label_areas(WalkGrid(facing, {.max_step = 1, .max_drop = 5})).count() == 1);
}

TEST_CASE("the areas in a run are those of its cells") {
    test::Dice dice(8);
    const Areas areas = label_areas(WalkGrid(test::random_ground(dice, {-3, -3, 140, 4}, 50, 2)));
    for (int round = 0; round < 300; ++round) {
        const CellPos first = dice.cell_in({-10, -4, 160, 6});
        const CellRun run{first.y, first.x, first.x + dice.below(round % 2 == 0 ? 4 : 90)};
        std::set<int> expected;
        for (int x = run.left; x < run.right; ++x) expected.insert(areas.area_at({x, run.y}));
        expected.erase(no_area);
        REQUIRE(areas.areas_in({&run, 1}) == std::vector(expected.begin(), expected.end()));
    }
}

TEST_CASE("the nearest open cell is that of a search through all") {
    test::Dice dice(9);
    for (int round = 0; round < 200; ++round) {
        const WalkGrid grid(test::random_ground(dice, {-7, 4, 70, 9}, 90 + dice.below(11), 9));
        const CellPos cell = dice.cell_in(grid.bounds().grown(round % 2 * 20));
        const auto distance = [&](CellPos to) {
            return (to.x - cell.x) * (to.x - cell.x) + (to.y - cell.y) * (to.y - cell.y);
        };
        std::optional<CellPos> best;
        for (const CellPos other : grid.bounds()) {
            if (grid.open(other) && (!best || distance(other) < distance(*best))) best = other;
        }
        REQUIRE(nearest_open(grid, cell) == best);
    }
    CHECK(nearest_open(WalkGrid(sketch({"#."})), {-2'000'000'000, 2'000'000'000}) == CellPos{1, 0});
}
