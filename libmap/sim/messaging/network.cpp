#include "libmap/sim/messaging/network.hpp"

namespace libmap::sim {
namespace {

/// On a line that loses messages, a client asks about an actor who has been silent for this long.
constexpr int patience_ticks = 3 * ticks_per_second;

/// Of a pointer to the list of one cell or area, in the model.
constexpr std::uint64_t list_bytes = 8;

/// What a player sees who stands in the middle of the screen.
PixelRect shown_around(PixelPos centre, Size screen) {
    return {centre.x - screen.width / 2, centre.y - screen.height / 2, screen.width, screen.height};
}

}  // namespace

Network::Network(SchemeKind kind, std::span<const Scene* const> scenes, int players,
                 const Conditions& conditions)
    : conditions_(conditions), random_(conditions.seed), sessions_(players), positions_(players) {
    for (const Scene* scene : scenes) {
        Map map{.scheme = make_scheme(kind, *scene, conditions),
                .truth = InterestAreas(ScreenGrid(*scene, conditions.screen))};
        map.traffic.scheme = kind;
        map.traffic.index_bytes = list_bytes * map.scheme->list_count();
        map.traffic.load = LoadMap(cell_bounds(*scene));
        maps_.push_back(std::move(map));
    }
    clients_.reserve(players);
    for (int actor = 0; actor < players; ++actor) clients_.emplace_back(actor);
}

void Network::open(std::span<const Event> entries) {
    for (const Event& entry : entries) handle(entry);
    for (const Event& entry : entries) {
        send_snapshot(entry.actor);
        clients_[entry.actor].take_count();
    }
    for (Map& map : maps_) {
        map.traffic.delivered = {};
        map.traffic.lookups = 0;
    }
    loss_ = conditions_.loss;
}

void Network::play(std::span<const Event> events) {
    ++tick_;
    for (const Event& event : events) handle(event);
    for (ActorId actor = 0; actor < clients_.size(); ++actor) {
        if (sessions_[actor].present) {
            // Clients take turns, so that the server's load is even.
            const auto turn = tick_ + actor;
            if (turn % conditions_.snapshot_ticks == 0) send_snapshot(actor);
            if (conditions_.loss > 0 && turn % patience_ticks == 0) {
                clients_[actor].doubt(tick_ - patience_ticks);
            }
            answer_questions(actor);
            // About once a second, and out of step with snapshots.
            if (hash_position(0, tick_, static_cast<int>(actor)) % ticks_per_second == 0) {
                measure_staleness(actor);
            }
        }
        count_load(actor);
    }
}

void Network::handle(const Event& event) {
    const auto send_to_scene = [&](Map& map) {
        map.traffic.lookups += map.actors.size();
        send(map.actors, {event.news, event.actor, event.position.pixel, tick_}, map.traffic);
    };
    if (event.news == News::notice) {
        for (Map& map : maps_) send_to_scene(map);
    } else if (event.news == News::shout) {
        send_to_scene(maps_[event.map]);
    } else {
        handle_local(event);
    }
}

void Network::handle_local(const Event& event) {
    const ActorId actor = event.actor;
    Map& map = maps_[event.map];
    const ActorEvent change{actor, event.news == News::enter ? nullptr : &positions_[actor],
                            event.news == News::leave ? nullptr : &event.position};
    audience_.clear();
    map.traffic.lookups += map.scheme->apply(change, positions_, audience_);
    map.truth.apply(change.in_pixels());
    if (!change.from) map.actors.push_back(actor);
    if (!change.to) std::erase(map.actors, actor);
    positions_[actor] = event.position;
    sessions_[actor].map = event.map;
    sessions_[actor].present = change.to != nullptr;

    // A client needs no message to know where its own player is.
    clients_[actor].look(change.to ? map.scheme->view_from(event.position.pixel) : ViewArea{});
    send(audience_.listeners, {event.news, actor, event.position.pixel, tick_}, map.traffic);
    send(audience_.announced_to, {News::enter, actor, event.position.pixel, tick_}, map.traffic);
    tell_of(actor, audience_.told_of, News::enter, map.traffic);
}

void Network::send(std::span<const ActorId> receivers, const Message& message, Traffic& traffic) {
    std::uint64_t delivered = 0;
    for (const ActorId receiver : receivers) {
        if (drops()) continue;
        clients_[receiver].receive(message);
        ++delivered;
    }
    traffic.delivered[message.news] += delivered;
    traffic.lost += receivers.size() - delivered;
}

void Network::tell_of(ActorId receiver, std::span<const ActorId> actors, News news,
                      Traffic& traffic) {
    for (const ActorId actor : actors) {
        send({&receiver, 1}, {news, actor, positions_[actor].pixel, tick_}, traffic);
    }
}

void Network::send_snapshot(ActorId actor) {
    Map& map = maps_[sessions_[actor].map];
    found_.clear();
    const auto lookups = map.scheme->snapshot(positions_[actor].pixel, found_);
    if (!lookups) return;
    map.traffic.lookups += *lookups;
    clients_[actor].forget_all();
    tell_of(actor, found_, News::state, map.traffic);
}

void Network::answer_questions(ActorId actor) {
    const int map = sessions_[actor].map;
    Traffic& traffic = maps_[map].traffic;
    for (const ActorId subject : clients_[actor].take_questions()) {
        if (drops()) continue;
        ++traffic.questions;
        ++traffic.lookups;
        tell_of(actor, {&subject, 1}, is_on(subject, map) ? News::answer : News::leave, traffic);
    }
}

void Network::measure_staleness(ActorId actor) {
    const int index = sessions_[actor].map;
    Map& map = maps_[index];
    Staleness& staleness = map.traffic.staleness;
    const auto& known = clients_[actor].known();
    const PixelRect screen = shown_around(positions_[actor].pixel, conditions_.screen);
    const auto on_screen = [&](ActorId other) {
        return is_on(other, index) && screen.contains(positions_[other].pixel);
    };

    known.for_each([&](ActorId other, const Sighting& sighting) {
        if (!screen.contains(sighting.pixel) && !on_screen(other)) return;
        ++staleness.actors;
        if (is_on(other, index) && sighting.pixel == positions_[other].pixel) return;
        ++staleness.misplaced;
        staleness.age_ticks += tick_ - sighting.tick;
    });
    found_.clear();
    map.truth.collect(map.truth.grid().screens_under(screen), found_);
    for (const ActorId other : found_) {
        if (other == actor || !on_screen(other) || known.find(other)) continue;
        ++staleness.actors;
        ++staleness.missing;
    }
}

void Network::count_load(ActorId actor) {
    Session& session = sessions_[actor];
    Traffic& traffic = maps_[session.map].traffic;
    const int received = clients_[actor].take_count();
    traffic.load.add(positions_[actor].cell, received);
    session.this_second += received;
    if (session.this_second > traffic.worst_second) {
        traffic.worst_second = session.this_second;
        traffic.worst_cell = positions_[actor].cell;
    }
    if (tick_ % ticks_per_second == 0) session.this_second = 0;
}

}  // namespace libmap::sim
