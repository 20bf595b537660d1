#include <random>

#include "libmap/world/unused_crossings.hpp"
#include "libmap/world/world_graph.hpp"
#include "libmap/world/world_route.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;

namespace {

void lay_out(Scene& scene, CellPos corner, int tile = 32) {
    scene.projection.tile = {tile, tile};
    scene.position = {corner.x * 32, corner.y * 32};
    scene.layout = "ground";
}

std::optional<double> journey_length(const World& world, WorldCell from, WorldCell to) {
    const auto route = find_world_route(world, {&from, 1}, {&to, 1});
    return route ? std::optional(route->length) : std::nullopt;
}

}  // namespace

TEST_CASE("maps that touch are walked as the one map that they were cut from") {
    // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat
    std::mt19937 random(3);
    const std::array<CellRect, 4> parts{{{0, 0, 5, 7}, {5, 0, 7, 3}, {5, 3, 7, 9}, {0, 7, 5, 5}}};
    for (int round = 0; round < test::rounds(60); ++round) {
        INFO("round ", round);
        Scene whole{.file = "whole", .bounds = {0, 0, 12, 12}};
        whole.cells = Cells(cell_bounds(whole));
        for (const CellPos at : whole.cells.bounds())
            whole.cells.walk_blocked().set(at, random() % 4 == 0);
        std::array<Scene, 4> pieces;
        std::vector<const Scene*> all;
        for (int i = 0; i < 4; ++i) {
            pieces[i] = {.file = std::to_string(i), .bounds = TileRect::of(parts[i].size())};
            pieces[i].cells = Cells(cell_bounds(pieces[i]));
            for (const CellPos at : parts[i])
                pieces[i].cells.set(at - parts[i].corner(), whole.cells[at]);
            lay_out(pieces[i], parts[i].corner());
            all.push_back(&pieces[i]);
        }
        const WorldOptions options{.movement = {.moves = Moves::four}};
        CHECK(journey_length(World(all, options), {0, {1, 1}}, {2, {5, 7}}) ==
              journey_length(World({&whole}, options), {0, {1, 1}}, {0, {10, 10}}));
    }
}

TEST_CASE("an edge joins only maps of one world and layout, and not at a corner") {
    test::Atlas atlas;
    lay_out(atlas.add("west", {"..", ".."}), {0, 0});
    Scene& east = atlas.add("east", {"..", ".."});
    lay_out(east, {2, 1});
    CHECK(journey_length(atlas.world(), {0, {1, 1}}, {1, {0, 0}}) == 1);
    CHECK(atlas.world({.worlds = {"a", "b"}}).passages().empty());
    east.layout = "cellar";
    CHECK(atlas.world().passages().empty());
    lay_out(east, {2, 2});
    CHECK(atlas.world().passages().empty());
}

TEST_CASE("a coarse cell leads to each of the fine ones that it faces") {
    test::Atlas atlas;
    lay_out(atlas.add("coarse", {"."}), {0, 0});
    lay_out(atlas.add("fine", {"..", "##", "##", ".."}), {1, 0}, 8);
    const World world = atlas.world();
    CHECK(journey_length(world, {1, {0, 0}}, {1, {0, 3}}) == 2);
    CHECK(unreached_maps(build_graph(world, std::array{WorldCell{1, {1, 3}}})).empty());
}

TEST_CASE("a large agent crosses only where it fits") {
    test::Atlas atlas;
    lay_out(atlas.add("west", {"..", "..", ".."}), {0, 0});
    Scene& east = atlas.add("east", {"#.", "..", ".."});
    lay_out(east, {2, 0});
    const WorldOptions options{.movement = {.agent_size = 2}};
    CHECK(journey_length(atlas.world(options), {0, {0, 1}}, {1, {0, 1}}) == 2);
    east.cells.walk_blocked().set({0, 2}, true);
    CHECK(atlas.world(options).passages().empty());
}

TEST_CASE("a shared edge is no leak, but the rest of that side is") {
    test::Atlas atlas;
    lay_out(atlas.add("west", {"###", "#..", "#..", "#..", "###"}), {0, 0});
    lay_out(atlas.add("east", {"###", "..#", "###"}), {3, 0});
    const World world = atlas.world();
    const auto audit = [&](int map) {
        return audit_map(world.scene(map), world.grid(map), world.areas(map),
                         world.context_of(map));
    };
    CHECK(audit(1).empty());
    REQUIRE(audit(0).size() == 1);
    CHECK(audit(0)[0].rule == "edge-leak");
    CHECK(audit(0)[0].marks == std::vector<CellPos>{{2, 3}});
}

TEST_CASE("nobody lands in the empty space around the rooms") {
    test::Atlas atlas;
    lay_out(atlas.add("west", {"..", "##", "S."}), {0, 0});
    lay_out(atlas.add("east", {"..", "##", ".."}), {2, 0});
    const World world = atlas.world();
    std::array around{world.context_of(0), world.context_of(1)};
    CHECK(around[1].landings == std::vector<CellPos>{{0, 0}, {0, 2}});
    forget_unused_crossings(world, around);
    CHECK(around[1].landings == std::vector<CellPos>{{0, 2}});
}
