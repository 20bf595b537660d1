#include "tests/unit/sim/fixtures.hpp"

using namespace libmap;
using sim::News;
using sim::SchemeKind;

namespace {

sim::Event event_at(const Scene& scene, News news, int actor, CellPos cell) {
    return {news, static_cast<ActorId>(actor), 0, {cell, standing_pixel(scene.projection, cell)}};
}

/// A network in which actor N has entered at `cells[N]`.
sim::Network network_with(SchemeKind kind, const Scene& scene, const std::vector<CellPos>& cells,
                          const sim::Conditions& conditions = {}) {
    sim::Network network(kind, std::array{&scene}, static_cast<int>(cells.size()), conditions);
    std::vector<sim::Event> entries;
    entries.reserve(cells.size());
    for (const CellPos cell : cells) {
        entries.push_back(event_at(scene, News::enter, static_cast<int>(entries.size()), cell));
    }
    network.open(entries);
    return network;
}

std::uint64_t messages_for_a_step_each(int players) {
    const Scene scene = test::field({0, 0, 200, 200});
    std::vector<CellPos> cells;
    std::vector<sim::Event> steps;
    for (int actor = 0; actor < players; ++actor) {
        cells.push_back({0, actor});
        steps.push_back(event_at(scene, News::walk, actor, {1, actor}));
    }
    sim::Network network = network_with(SchemeKind::broadcast, scene, cells);
    network.play(steps);
    // Counted where they arrive, and each has had its effect.
    CHECK(network.traffic(0).worst_second == players);
    for (const auto& [actor, pixel] : test::knowledge_of(network.client(0))) CHECK(pixel.x == 48);
    CHECK(network.traffic(0).delivered[News::walk] == network.traffic(0).delivered.total());
    return network.traffic(0).delivered.total();
}

}  // namespace

TEST_CASE("with broadcast, a step by each of 10 players makes 100 messages, and of 200, 40,000") {
    CHECK(messages_for_a_step_each(10) == 100);
    CHECK(messages_for_a_step_each(200) == 40'000);
}

TEST_CASE("chat stays near, and only a shout reaches the whole scene") {
    const Scene scene = test::field({0, 0, 200, 10});
    for (const auto kind : {SchemeKind::range, SchemeKind::quadrant, SchemeKind::cells,
                            SchemeKind::snapshot, SchemeKind::areas}) {
        sim::Network network = network_with(kind, scene, {{0, 0}, {3, 0}, {199, 0}});
        network.play(std::array{event_at(scene, News::chat, 0, {0, 0}),
                                event_at(scene, News::shout, 0, {0, 0})});
        CHECK(network.traffic(0).delivered[News::chat] == (kind == SchemeKind::snapshot ? 0 : 2));
        CHECK(network.traffic(0).delivered[News::shout] == 3);
    }
}

TEST_CASE("a snapshot shows a step only when it is next sent") {
    const Scene scene = test::field({0, 0, 20, 20});
    sim::Network network = network_with(SchemeKind::snapshot, scene, {{0, 0}, {3, 0}});
    network.play(std::array{event_at(scene, News::walk, 1, {4, 0})});
    CHECK(test::knowledge_of(network.client(0)) == test::Knowledge{{1, {112, 16}}});
    for (int tick = 2; tick <= 5; ++tick) network.play({});
    CHECK(test::knowledge_of(network.client(0)) == test::Knowledge{{1, {144, 16}}});
}

TEST_CASE("a client asks once about an actor that it hears of and does not know") {
    sim::Client client(0);
    client.look({{0, 0, 100, 100}});
    client.receive({News::walk, 7, {10, 10}});
    client.receive({News::chat, 7, {10, 10}});
    CHECK(client.known().size() == 0);
    CHECK(client.take_questions() == std::vector<ActorId>{7});

    client.receive({News::answer, 7, {10, 10}});
    client.receive({News::walk, 7, {99, 10}});
    CHECK(test::knowledge_of(client) == test::Knowledge{{7, {99, 10}}});
    client.receive({News::walk, 7, {100, 10}});
    CHECK(client.known().size() == 0);
    CHECK(client.take_questions().empty());
}
