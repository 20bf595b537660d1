#pragma once

#include <memory>
#include <span>
#include <vector>

#include "libmap/core/hash.hpp"
#include "libmap/sim/messaging/client.hpp"
#include "libmap/sim/messaging/traffic.hpp"

namespace libmap::sim {

/// The scenes of a world under one scheme, with a client for each player. Events become messages,
/// and each is handed to its client within the tick.
class Network {
public:
    Network(SchemeKind kind, std::span<const Scene* const> scenes, int players,
            const Conditions& conditions);

    /// Lets the first players in, before counting starts and with nothing lost.
    void open(std::span<const Event> entries);
    /// One tick: the events in order, then snapshots and the answers to questions.
    void play(std::span<const Event> events);
    /// From now on no message is dropped.
    void stop_losing() { loss_ = 0; }

    const Client& client(ActorId actor) const { return clients_[actor]; }
    const Traffic& traffic(int map) const { return maps_[map].traffic; }

private:
    struct Map {
        std::unique_ptr<Scheme> scheme;
        std::vector<ActorId> actors;
        InterestAreas truth;  ///< To measure staleness by; no part of the scheme.
        Traffic traffic;
    };
    struct Session {
        int map = 0;  ///< The last one, if the player is on none.
        bool present = false;
        int this_second = 0;  ///< Messages received.
    };

    void handle(const Event& event);
    void handle_local(const Event& event);
    void send(std::span<const ActorId> receivers, const Message& message, Traffic& traffic);
    void tell_of(ActorId receiver, std::span<const ActorId> actors, News news, Traffic& traffic);
    void send_snapshot(ActorId actor);
    void answer_questions(ActorId actor);
    void measure_staleness(ActorId actor);
    void count_load(ActorId actor);
    bool is_on(ActorId actor, int map) const {
        return sessions_[actor].present && sessions_[actor].map == map;
    }
    bool drops() { return loss_ > 0 && random_.chance(loss_); }

    Conditions conditions_;
    double loss_ = 0;
    Random random_;
    int tick_ = 0;
    std::vector<Map> maps_;
    // By actor:
    std::vector<Session> sessions_;
    std::vector<Position> positions_;
    std::vector<Client> clients_;
    // Kept for their memory:
    Audience audience_;
    std::vector<ActorId> found_;
};

}  // namespace libmap::sim
