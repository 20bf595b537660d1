#include "tests/unit/sim/fixtures.hpp"

using namespace libmap;
using sim::News;
using sim::SchemeKind;

namespace {

constexpr int player_count = 40;
constexpr Size small_screen{240, 180};

/// Four maps, one of each kind of grid, in a ring of portals and links. One is infinite.
struct RingWorld {
    std::vector<Scene> scenes;

    RingWorld() {
        for (const Projection& projection : test::projections()) {
            const auto index = static_cast<int>(scenes.size());
            const int side = 30 / projection.cells_per_tile;
            const int start = index == 0 ? -10 : 0;
            Scene& scene =
                scenes.emplace_back(test::field({start, start, side, side}, projection, 0.1));
            scene.file = "map" + std::to_string(index);
            scene.cells.walk_blocked().set({3, 3}, false);
            test::add_region(scene, RegionKind::portal, {12, 12, 3, 3}).target = {
                "map" + std::to_string((index + 1) % 4), CellPos{3, 3}};
        }
    }

    World open() const {
        return World({&scenes[0], &scenes[1], &scenes[2], &scenes[3]},
                     {.links = {parse_link("map2 -> map0:3,3")}});
    }
};

sim::SimulationOptions ring_options(std::vector<SchemeKind> schemes, double loss = 0) {
    return {.conditions = {.screen = small_screen, .loss = loss},
            .crowd = {.players = player_count, .placement = {0, 1, 1, 2}},
            .schemes = std::move(schemes)};
}

/// Whether a client at `listener` should know of an actor at `actor`, as each scheme is defined.
bool should_know(SchemeKind kind, PixelPos listener, PixelPos actor) {
    const auto areas_apart = [](int a, int b, int side) {
        return std::abs(floor_div(a, side) - floor_div(b, side));
    };
    // The actor's own area, or the one beside the half in which it is.
    const auto among_nearest = [](int a, int b, int side) {
        const int own = floor_div(b, side);
        return floor_div(a, side) == own ||
               floor_div(a, side) == own + (b - own * side < side / 2 ? -1 : 1);
    };
    const PixelPos way = actor - listener;
    switch (kind) {
        case SchemeKind::broadcast:
            return true;
        case SchemeKind::range:
            return way.x * way.x + way.y * way.y <= 240 * 240;
        case SchemeKind::quadrant:
            return among_nearest(listener.x, actor.x, 300) &&
                   among_nearest(listener.y, actor.y, 226);
        case SchemeKind::cells:
            return std::abs(way.x) <= 150 && std::abs(way.y) <= 113;
        default:
            return areas_apart(listener.x, actor.x, 240) <= 1 &&
                   areas_apart(listener.y, actor.y, 180) <= 1;
    }
}

/// How many clients know anything other than what a search of all the players finds.
int misinformed_clients(const sim::Simulation& simulation, const sim::Network& network) {
    struct Whereabouts {
        int map = -1;
        PixelPos pixel;
    };
    std::array<Whereabouts, player_count> players;
    for (ActorId actor = 0; actor < player_count; ++actor) {
        if (const auto at = simulation.crowd().where(actor)) {
            players[actor] = {at->map,
                              simulation.crowd().stage(at->map).position_of(at->cell).pixel};
        }
    }
    int misinformed = 0;
    for (ActorId client = 0; client < player_count; ++client) {
        test::Knowledge truth;
        for (ActorId other = 0; other < player_count && players[client].map >= 0; ++other) {
            if (other != client && players[other].map == players[client].map &&
                should_know(network.traffic(0).scheme, players[client].pixel,
                            players[other].pixel)) {
                truth.emplace_back(other, players[other].pixel);
            }
        }
        if (test::knowledge_of(network.client(client)) != truth) ++misinformed;
    }
    return misinformed;
}

bool each_player_exists_once(const sim::Crowd& crowd) {
    std::size_t on_maps = 0;
    for (ActorId actor = 0; actor < player_count; ++actor) {
        if (crowd.cluster().copies_of(actor) != 1) return false;
        if (crowd.where(actor)) ++on_maps;
    }
    return on_maps == crowd.cluster().in_play();
}

std::uint64_t events_in_ring(const sim::Simulation& simulation, News news) {
    std::uint64_t total = 0;
    for (int map = 0; map < 4; ++map) total += simulation.crowd().activity(map).events[news];
    return total;
}

}  // namespace

TEST_CASE("after every tick, each client knows just the actors that a search finds") {
    const RingWorld ring;
    const World world = ring.open();
    sim::Simulation simulation(
        world, ring_options({SchemeKind::areas, SchemeKind::broadcast, SchemeKind::range,
                             SchemeKind::quadrant, SchemeKind::cells}));
    for (int tick = 0; tick < 500; ++tick) {
        for (const sim::Network& network : simulation.networks()) {
            INFO(name_of(network.traffic(0).scheme), " at tick ", tick);
            REQUIRE(misinformed_clients(simulation, network) == 0);
        }
        REQUIRE(each_player_exists_once(simulation.crowd()));
        simulation.advance(1);
    }

    // All that could go wrong has happened.
    std::uint64_t crossings = 0;
    for (int map = 0; map < 4; ++map) {
        const auto& departures = simulation.crowd().activity(map).departures;
        CHECK(departures.contains((map + 1) % 4));
        for (const auto& [other, players] : departures) crossings += players;
        for (const sim::Network& network : simulation.networks()) {
            CHECK(network.traffic(map).questions == 0);
            CHECK(network.traffic(map).staleness.actors > 0);
            CHECK(network.traffic(map).staleness.wrong_share() == 0);
        }
    }
    CHECK(simulation.crowd().activity(2).departures.contains(0));
    CHECK(events_in_ring(simulation, News::leave) > crossings);
    for (const News news :
         {News::teleport, News::chat, News::attack, News::cast, News::drop, News::shout}) {
        CHECK(events_in_ring(simulation, news) > 0);
    }
}

TEST_CASE("with messages dropped, clients recover by asking, and no player is lost or doubled") {
    const RingWorld ring;
    const World world = ring.open();
    sim::Simulation simulation(world, ring_options({SchemeKind::areas}, 0.4));
    sim::Network& network = simulation.networks().front();
    for (int tick = 0; tick < 600; ++tick) {
        simulation.advance(1);
        REQUIRE(each_player_exists_once(simulation.crowd()));
    }
    CHECK(misinformed_clients(simulation, network) > 10);
    CHECK(network.traffic(0).lost > 0);
    CHECK(network.traffic(0).staleness.wrong_share() > 0.1);

    network.stop_losing();
    simulation.advance(6 * sim::ticks_per_second);
    CHECK(misinformed_clients(simulation, network) == 0);
    CHECK(network.traffic(0).delivered[News::answer] > 0);
}

TEST_CASE("a hand-over is admitted once, however many offers and answers are lost") {
    sim::Cluster cluster({0, 1}, 0.7, 1);
    cluster.log_in(9, 0);
    int map = 0;
    int arrivals = 0;
    cluster.depart(9, map, {1});
    for (int tick = 0; tick < 2000; ++tick) {
        // Back at once, while old offers are still repeated.
        for (const sim::Traveller& traveller : cluster.advance()) {
            REQUIRE(traveller.landing.map == 1 - map);
            map = traveller.landing.map;
            ++arrivals;
            cluster.depart(9, map, {1 - map});
        }
        REQUIRE(cluster.copies_of(9) == 1);
    }
    CHECK(arrivals > 50);
    CHECK(arrivals < 2000 / sim::Cluster::travel_ticks / 2);
}

TEST_CASE("players take only steps that the map allows, and each entry into a region counts once") {
    Scene scene = test::field({0, 0, 30, 30}, {}, 0.2);
    const CellRect trigger{10, 10, 6, 6};
    test::add_region(scene, RegionKind::trigger, trigger);
    const World world({&scene});
    sim::Crowd crowd(world, {.players = 30}, {});
    std::map<ActorId, std::optional<CellPos>> cells;
    for (const sim::Event& entry : crowd.events()) cells[entry.actor] = entry.position.cell;
    std::uint64_t entries = 0;
    for (int tick = 0; tick < 299; ++tick) {
        crowd.advance();
        for (const auto& [news, actor, map, position] : crowd.events()) {
            auto& cell = cells[actor];
            if (news == News::walk) REQUIRE(world.grid(0).can_step(*cell, position.cell));
            if (trigger.contains(position.cell) && !(cell && trigger.contains(*cell))) ++entries;
            cell = news == News::leave ? std::nullopt : std::optional(position.cell);
        }
    }
    CHECK(entries > 10);
    CHECK(crowd.activity(0).entered.front() == entries);
}

TEST_CASE("a crowd stays at its market, and keeps moving") {
    const Scene scene = test::field({0, 0, 200, 200});
    const World world({&scene});
    sim::Crowd crowd(world, {.players = 50, .market = WorldCell{0, {150, 40}}}, {});
    for (int tick = 0; tick < 300; ++tick) crowd.advance();
    for (ActorId actor = 0; actor < 50; ++actor) {
        CHECK(CellRect{150, 40, 1, 1}.grown(12).contains(crowd.where(actor)->cell));
    }
    CHECK(crowd.activity(0).events[News::walk] > 50 * 20);
}

TEST_CASE("a map with fewer cells than players takes them all the same") {
    const Scene scene = test::sketch({"..#", "..#"});
    const World world({&scene});
    sim::Simulation simulation(world, {.crowd = {.players = 20}});
    simulation.advance(100);
    CHECK(simulation.networks().front().client(0).known().size() == 19);
}

TEST_CASE("a link that names no cell leads to the player starts, and never to a solid map") {
    test::Atlas atlas;
    atlas.add("a.tmx", {"......", "......"});
    atlas.add("b.tmx", {"###S#S"});
    atlas.add("solid.tmx", {"#"});
    const World world = atlas.world({.links = {parse_link("a -> b"), parse_link("a -> solid")}});
    sim::Crowd crowd(world, {.players = 20}, {});
    for (int tick = 0; tick < 299; ++tick) {
        crowd.advance();
        for (const sim::Event& event : crowd.events()) {
            REQUIRE(world.grid(event.map).open(event.position.cell));
        }
    }
    CHECK(crowd.activity(0).departures.contains(1));
    CHECK_FALSE(crowd.activity(0).departures.contains(2));
}
