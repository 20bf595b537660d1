#include "libmap/world/world_route.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "libmap/core/hash.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;

namespace {

std::optional<WorldRoute> travel(const World& world, std::string_view from, std::string_view to) {
    return find_world_route(world, world.locate(parse_spot(from)), world.locate(parse_spot(to)));
}

/// The shortest distance to every cell that can be stood on, by relaxing until nothing changes.
std::map<std::pair<int, CellPos>, double> distances_by_relaxing(const World& world,
                                                                WorldCell from) {
    std::map<std::pair<int, CellPos>, double> distances{{{from.map, from.cell}, 0}};
    for (bool changed = true; std::exchange(changed, false);) {
        for (const auto& [at, distance] : distances) {
            const auto [map, cell] = at;
            const auto reach = [&](int to_map, CellPos to, double length) {
                const auto [known, is_new] = distances.try_emplace({to_map, to}, length);
                changed = changed || is_new || length < known->second - 1e-9;
                known->second = std::min(known->second, length);
            };
            const auto take = [&, from_map = map](int portal, double length) {
                const Passage& passage = world.passage_of(from_map, portal);
                if (passage.arrival == Arrival::open)
                    reach(passage.target->map, *passage.landing, length);
            };
            const auto within = world.portals(map).first_at(cell);
            if (within) take(*within, distance);
            for (const auto step : world.grid(map).steps_from(cell)) {
                const double length = distance + (step.diagonal ? std::sqrt(2.0) : 1);
                const auto portal = world.portals(map).first_at(step.to);
                portal&& portal != within ? take(*portal, length) : reach(map, step.to, length);
            }
        }
    }
    return distances;
}

void check_legs(const World& world, const WorldRoute& route, WorldCell at, WorldCell goal) {
    double total = 0;
    for (const RouteLeg& leg : route.legs) {
        const auto& cells = leg.route.cells;
        REQUIRE(WorldCell{leg.map, cells.front()} == at);
        double length = 0;
        for (std::size_t i = 1; i < cells.size(); ++i) {
            REQUIRE(world.grid(leg.map).can_step(cells[i - 1], cells[i]));
            for (const auto step : world.grid(leg.map).steps_from(cells[i - 1])) {
                if (step.to == cells[i]) length += step.diagonal ? std::sqrt(2.0) : 1;
            }
        }
        REQUIRE(leg.route.length == doctest::Approx(length));
        total += length;
        at = {leg.map, cells.back()};
        if (!leg.passage) continue;
        const Passage& passage = world.passages()[*leg.passage];
        REQUIRE(world.portals(leg.map).first_at(cells.back()) == passage.region);
        at = {passage.target->map, *passage.landing};
    }
    CHECK(at == goal);
    CHECK(route.length == doctest::Approx(total));
}

}  // namespace

TEST_CASE("a route crosses maps, and leaves its own if that is shorter") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"a........."}, {"b:0,0"});
    atlas.add("b.tmx", {"..a"}, {"a:8,0"});
    const auto route = travel(atlas.world(), "a:1,0", "a:9,0");
    REQUIRE(route);
    CHECK(route->length == 4);
    REQUIRE(route->legs.size() == 3);
    CHECK(route->legs[1].route.cells == std::vector<CellPos>{{0, 0}, {1, 0}, {2, 0}});
    CHECK(travel(atlas.world(), "a:9,0", "a:9,0").value().length == 0);
}

TEST_CASE("a route does not walk through a portal, but may end in one") {
    test::Atlas atlas;
    atlas.add("a.tmx", {".a.", "..."}, {"gone:0,0"});
    atlas.add("b.tmx", {".a."}, {"gone:0,0"});
    const World world = atlas.world({{.moves = Moves::four}});
    CHECK(travel(world, "a:0,0", "a:2,0").value().length == 4);
    CHECK_FALSE(travel(world, "b:0,0", "b:2,0"));
    CHECK(travel(world, "b:0,0", "b:1,0").value().length == 1);
}

TEST_CASE("a route takes declared links") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"...."});
    atlas.add("b.tmx", {"..S."});
    const auto length_with = [&](const char* link) {
        return travel(atlas.world({.links = {parse_link(link)}}), "a:0,0", "b:3,0").value().length;
    };
    CHECK_FALSE(travel(atlas.world(), "a:0,0", "b:3,0"));
    CHECK(length_with("a -> b") == 1);
    CHECK(length_with("a:2,0 -> b:0,0") == 5);
    CHECK(length_with("b:0,0 <-> a:1,0") == 4);
}

TEST_CASE("routes across random worlds are sound, and as short as any") {
    Random random(11);
    int found = 0;
    for (int round = 0; round < 36; ++round) {
        test::Atlas atlas;
        for (const char* file : {"0.map", "1.map", "2.map"}) {
            Scene& scene = atlas.add(file, {"......", "......", "......", "......", "......"});
            for (const CellPos cell : scene.cells.bounds())
                scene.cells.set(cell, {random.chance(0.2)});
            for (int i = 0; i < (round >= 24 ? 12 : 0); ++i)
                scene.cells.edit_barred()[{random.below(6), random.below(5)}] |= 1
                                                                                 << random.below(4);
            if (round % 4 == 3) scene.projection.orientation = Orientation::staggered;
            // So many portals on one cell that the search's bound lumps them together.
            for (int i = 0; i < (round == 0 ? 40 : 0); ++i)
                test::add_portal(scene, {5, 4, 1, 1}, "1:0,0");
            for (int i = 0; i < 3; ++i) {
                const Spot target{std::to_string(random.below(3)),
                                  CellPos{random.below(6), random.below(5)}};
                test::add_portal(scene, {random.below(6), random.below(5), 1, random.between(1, 2)},
                                 to_string(target));
            }
        }
        const World world = atlas.world({{.moves = static_cast<Moves>(round % 3)}});
        const WorldCell from{0, world.entrances(0).at(0)};
        const auto distances = distances_by_relaxing(world, from);
        for (int i = 0; i < 20; ++i) {
            const WorldCell to{random.below(3), {random.below(6), random.below(5)}};
            if (world.portals(to.map).first_at(to.cell)) continue;
            const auto route = find_world_route(world, {&from, 1}, {&to, 1});
            REQUIRE(route.has_value() == distances.contains({to.map, to.cell}));
            if (!route) continue;
            ++found;
            CHECK(route->length == doctest::Approx(distances.at({to.map, to.cell})));
            check_legs(world, *route, from, to);
        }
    }
    CHECK(found > 40);
}
