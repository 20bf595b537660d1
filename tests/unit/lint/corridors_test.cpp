#include <set>

#include "libmap/core/hash.hpp"
#include "libmap/lint/lint.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;

namespace {

/// The object ids of the portals that cut a corridor.
std::vector<int> cutters(const Scene& scene, Moves moves = Moves::eight) {
    std::vector<int> found;
    for (const Finding& finding : lint_map(scene, {moves})) {
        if (finding.rule == "portal-cuts-corridor") found.push_back(*finding.object);
    }
    return found;
}

/// The portals that a flood from a cell steps into, going through them or not.
std::set<int> portals_met(const World& world, CellPos from, bool pass_through) {
    const WalkGrid& grid = world.grid(0);
    const RegionIndex& portals = world.portals(0);
    BitGrid seen(grid.bounds());
    std::set<int> met;
    for (std::vector waiting{from}; !waiting.empty();) {
        const CellPos cell = waiting.back();
        waiting.pop_back();
        for (const auto step : grid.steps_from(cell)) {
            if (seen[step.to] || (step.diagonal && grid.movement().moves == Moves::eight)) continue;
            seen.set(step.to, true);
            const auto portal = portals.first_at(step.to);
            if (portal) met.insert(*portal);
            if (!portal || pass_through) waiting.push_back(step.to);
        }
    }
    return met;
}

}  // namespace

TEST_CASE("a portal that lies across the only corridor is found") {
    test::Atlas atlas;
    Scene& scene = atlas.add("a.tmx", {"S.#a#.b", "...a..."}, {"x:0,0", "x:0,0"});
    const Findings findings = lint_map(scene);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message ==
          "portal #1 lies across the only way from the player start at (0,0) to portal #2");
    CHECK(cutters(atlas.add("b.tmx", {"S.#a#.b", "......."}, {"x:0,0", "x:0,0"})).empty());
}

TEST_CASE("a portal cuts nothing off if only empty space or a sealed portal lies behind it") {
    test::Atlas atlas;
    CHECK(cutters(atlas.add("a.tmx", {"b.S.a..."}, {"x:0,0", "y:0,0"})).empty());
    CHECK(cutters(atlas.add("b.tmx", {"S.a.#.b"}, {"x:0,0", "y:0,0"})).empty());
}

TEST_CASE("a portal that spans a wall is no way through it") {
    test::Atlas atlas;
    CHECK(cutters(atlas.add("a.tmx", {"a#a", "S#.", ".#b"}, {"x:0,0", "y:0,0"})).empty());
}

TEST_CASE("portals that touch and lead to one map are one door") {
    test::Atlas atlas;
    CHECK(cutters(atlas.add("a.tmx", {"S.ab"}, {"x:0,0", "x:1,0"})).empty());
    CHECK(cutters(atlas.add("b.tmx", {"S.ab"}, {"x:0,0", "y:0,0"})) == std::vector{1});
    CHECK(cutters(atlas.add("c.tmx", {"S.a.c", "..b.."}, {"x:0,0", "x:0,1", "y:0,0"})) ==
          std::vector{1});
}

TEST_CASE("whether one can slip past a portal diagonally is the user's choice") {
    test::Atlas atlas;
    const Scene& scene = atlas.add("a.tmx", {"S.a##", "##..b"}, {"x:0,0", "y:0,0"});
    CHECK(cutters(scene) == std::vector{1});
    CHECK(cutters(scene, Moves::eight_cut).empty());
}

TEST_CASE("a ledge is a way round a portal only in its own direction") {
    test::Atlas atlas;
    Scene& scene = atlas.add("a.tmx", {"S.a..", ".###.", "....b"}, {"x:0,0", "y:0,0"});
    scene.cells.edit_barred()[{2, 2}] = side::left;
    CHECK(cutters(scene).empty());
    scene.cells.edit_barred()[{2, 2}] = side::right;
    CHECK(cutters(scene) == std::vector{1});
}

TEST_CASE("a portal cuts a corridor that has ledges, unless one bars the way anyhow") {
    test::Atlas atlas;
    Scene& scene = atlas.add("a.tmx", {"S..a..b"}, {"x:0,0", "y:0,0"});
    for (const int x : {1, 3, 4, 5, 6}) scene.cells.edit_barred()[{x, 0}] = side::left;
    CHECK(cutters(scene) == std::vector{1});
    scene.cells.edit_barred()[{2, 0}] = side::right;
    CHECK(cutters(scene).empty());
}

TEST_CASE("other maps' landings count in a world") {
    test::Atlas atlas;
    const Scene& hall = atlas.add("hall.tmx", {"..a.b"}, {"yard:1,0", "yard:1,0"});
    atlas.add("yard.tmx", {"a."}, {"hall:0,0"});
    CHECK(cutters(hall).empty());
    CHECK(lint_world(atlas.world())[0].at(0).rule == "portal-cuts-corridor");
}

TEST_CASE("on random maps, a corridor is cut just when a flood says so") {
    Random random(5);
    int cut = 0;
    constexpr int rounds = 150;
    for (int round = 0; round < rounds; ++round) {
        const bool wide = round % 10 == 0;
        Scene scene{.bounds = {-9, -3, wide ? 150 : 14, 6}};
        scene.cells = Cells(cell_bounds(scene));
        const Moves moves = round % 2 == 0 ? Moves::four : Moves::eight_cut;
        const double clutter = (moves == Moves::four ? 0.25 : 0.45) / (wide ? 2 : 1);
        for (const CellPos cell : scene.cells.bounds())
            scene.cells.set(cell, {random.chance(clutter)});
        for (int i = 0; i < 3; ++i) {
            const CellRect box{random.below(scene.bounds.width) - 9, random.between(-3, 0), 1,
                               random.between(1, 5)};
            Region& portal = test::add_portal(scene, box, std::to_string(i) + ":0,0");
            for (const CellPos cell : intersect(box, scene.cells.bounds()))
                scene.cells.set(cell, {});
            if (RegionIndex(scene).first_at(box.corner()) != portal.object - 1)
                scene.regions.pop_back();
        }
        const CellPos start{-9, 2};
        scene.cells.set(start, {});
        test::add_region(scene, RegionKind::start, {start.x, start.y, 1, 1});
        const World world({&scene}, {{moves}});
        if (world.portals(0).first_at(start) ||
            test::count_of(lint_map(scene), "region-overlap") > 0) {
            continue;
        }
        const bool expected = portals_met(world, start, true) != portals_met(world, start, false);
        CAPTURE(round);
        REQUIRE(cutters(scene, moves).empty() != expected);
        cut += expected ? 1 : 0;
    }
    CHECK(cut > rounds / 10);
    CHECK(cut < rounds / 2);
}

TEST_CASE("among random barred sides, a corridor is cut just when a flood says so") {
    Random random(6);
    int cut = 0;
    for (int round = 0; round < 400; ++round) {
        Scene scene = test::sketch({".......", ".......", "......."});
        for (int i = 0; i < 22; ++i)
            scene.cells.edit_barred()[{random.below(7), random.below(3)}] |= 1 << random.below(4);
        for (int i = 1; i <= 3; ++i)
            test::add_portal(scene, {2 * i - random.below(2), random.below(3), 1, 1},
                             std::to_string(i) + ":0,0");
        test::add_region(scene, RegionKind::start, {0, 1, 1, 1});
        const World world({&scene}, {{Moves::four}});
        const bool expected = portals_met(world, {0, 1}, true) != portals_met(world, {0, 1}, false);
        CAPTURE(round);
        REQUIRE(cutters(scene, Moves::four).empty() != expected);
        cut += expected ? 1 : 0;
    }
    CHECK(cut > 30);
}
