#include "libmap/world/world_graph.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;

namespace {

WorldGraph graph_from(const World& world, std::string_view start) {
    return build_graph(world, world.locate(parse_spot(start)));
}

}  // namespace

TEST_CASE("a world says what awaits behind each portal") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"abcdef"}, {"b:0,0", "b:1,0", "b:2,0", "b", "bad:0,0", "nowhere:0,0"});
    atlas.add("b.tmx", {".#"});
    const World world = atlas.world({.unread = {"bad.tmx"}});
    std::vector<Arrival> arrivals;
    for (const Passage& passage : world.passages_from(0)) arrivals.push_back(passage.arrival);
    CHECK(arrivals == std::vector{Arrival::open, Arrival::blocked, Arrival::outside,
                                  Arrival::no_cell, Arrival::unread_map, Arrival::unknown_map});
    CHECK(world.landings(1) == std::vector<CellPos>{{0, 0}, {1, 0}});
    CHECK(world.landings(0).empty());
    CHECK(world.target_name(world.passage_of(0, 5)) == "nowhere");
}

TEST_CASE("a landing given in tiles counts the target's cells") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"a"}, {"b"}).regions[0].target.tile = TilePos{1, 0};
    Scene& fine = atlas.add("b.tmx", {"....", "...."});
    fine.projection.cells_per_tile = 2;
    fine.bounds = {0, 0, 2, 1};
    CHECK(atlas.world().landings(1) == std::vector<CellPos>{{2, 0}});
}

TEST_CASE("a map with no cell named is entered at its starts, or else in its largest area") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"S#..."});
    atlas.add("x/b.tmx", {".#..."});
    atlas.add("y/b.tmx", {"###"});
    const World world = atlas.world();
    CHECK(world.locate({"a"}) == std::vector<WorldCell>{{0, {0, 0}}});
    CHECK(world.locate({"x/b"}) == std::vector<WorldCell>{{1, {2, 0}}});
    CHECK(world.locate({"y/b"}).empty());
    CHECK(test::error_of([&] { world.locate({"b"}); }) ==
          R"(several maps are called "b"; say "x/b" or "y/b")");
    CHECK(test::error_of([&] { world.locate({"x/c"}); }) ==
          R"(the world has no map "x/c"; did you mean "x/b"?)");
    CHECK_THROWS_AS(world.locate({"", CellPos{0, 0}}), Error);
    CHECK_THROWS_AS(graph_from(world, "a:1,0"), Error);
}

TEST_CASE("a map is reached through areas, not just through maps") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"S.a"}, {"b:1,0"});
    Scene& middle = atlas.add("b.tmx", {"a.#.b"}, {"a:1,0", "c:1,0"});
    atlas.add("c.tmx", {"a."}, {"b:3,0"});
    CHECK(unreached_maps(graph_from(atlas.world(), "a")) == std::vector{2});
    CHECK(unreached_maps(build_graph(atlas.world())).empty());
    for (const char* link : {"a -> c", "b:1,0 -> b:3,0", "c <-> a"}) {
        CAPTURE(link);
        CHECK(unreached_maps(graph_from(atlas.world({.links = {parse_link(link)}}), "a")).empty());
    }
    CHECK(unreached_maps(graph_from(atlas.world({.links = {parse_link("b:3,0 -> c")}}), "a")) ==
          std::vector{2});
    middle.cells.set({2, 0}, {});
    CHECK(unreached_maps(graph_from(atlas.world(), "a")).empty());
}

TEST_CASE("the point of no return is the one portal into a dead end") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"S.a"}, {"b:1,0"});
    atlas.add("b.tmx", {"a."}, {"c:1,0"});
    Scene& last = atlas.add("c.tmx", {"a.."}, {"b:1,0"});
    const auto arcs = points_of_no_return(graph_from(atlas.world(), "a"));
    REQUIRE(arcs.size() == 1);
    CHECK(arcs[0].passage == 0);
    CHECK(points_of_no_return(graph_from(atlas.world({.links = {parse_link("c -> a")}}), "a"))
              .empty());

    // A map that is not there may well lead back.
    test::add_portal(last, {2, 0, 1, 1}, "elsewhere:0,0");
    CHECK(points_of_no_return(graph_from(atlas.world(), "a")).empty());
}

TEST_CASE("a drop is an arc of the graph") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"3300a"}, {"b:0,0"});
    atlas.add("b.tmx", {"."});
    const WorldGraph graph = graph_from(atlas.world({{.max_step = 1, .max_drop = 5}}), "a:0,0");
    CHECK(unreached_maps(graph).empty());
    REQUIRE(points_of_no_return(graph).size() == 1);
    CHECK_FALSE(points_of_no_return(graph)[0].passage);
    CHECK(unreached_maps(graph_from(atlas.world({{.max_step = 1}}), "a:0,0")) == std::vector{1});
}

TEST_CASE("a bad landing does not make all that lies behind it unreachable") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"Sab"}, {"b:0,0", "solid:0,0"});
    atlas.add("b.tmx", {"#.a"}, {"c:9,9"});
    atlas.add("c.tmx", {"a."}, {"a:0,0"});
    atlas.add("solid.tmx", {"#"});
    CHECK(unreached_maps(graph_from(atlas.world(), "a")).empty());
}

TEST_CASE("a map without cells is open within its own bounds, however far from the origin") {
    const Scene scene{.bounds = {4000, -4000, 3, 2}, .layers = {Layer{}}};
    const World world({&scene});
    CHECK(world.grid(0).bounds() == cell_bounds(scene));
    CHECK(world.areas(0).size(0) == 6);
}
