#pragma once

#include <map>
#include <set>
#include <vector>

#include "libmap/core/hash.hpp"
#include "libmap/sim/interest.hpp"
#include "libmap/world/world.hpp"

namespace libmap::sim {

/// A player who comes out of a portal.
struct Traveller {
    ActorId actor = 0;
    WorldCell landing;
};

/// The servers of a world, and the players on their way from one scene to another.
///
/// The old server keeps a traveller's record and offers it, again and again, until the new one
/// acknowledges. The new one admits each numbered offer once. So a lost offer loses no player, and
/// a lost acknowledgement doubles none.
class Cluster {
public:
    /// From an offer to its answer: the time of a loading screen, within one server too.
    static constexpr int travel_ticks = 5;

    /// `placement` has each map's server. `loss` is the share of dropped messages between servers.
    Cluster(std::vector<int> placement, double loss, std::uint64_t seed);

    void log_in(ActorId actor, int map) { rosters_[placement_[map]].insert(actor); }
    void log_out(ActorId actor, int map) { rosters_[placement_[map]].erase(actor); }
    /// Takes a player off a map, to come out at `landing` some ticks later.
    void depart(ActorId actor, int map, WorldCell landing);
    /// Lets a tick pass, and returns those who arrive.
    std::vector<Traveller> advance();

    /// The players on all servers.
    std::size_t in_play() const;
    /// The offers that wait to be admitted.
    std::size_t travelling() const;
    /// On how many servers the player is in play, plus the offers of it that wait to be admitted.
    int copies_of(ActorId actor) const;

private:
    struct Offer {
        std::uint64_t number = 0;
        Traveller traveller;
        bool crosses_servers = false;
        int ticks_left = travel_ticks;
    };

    bool admitted(const Offer& offer) const;
    bool drops(const Offer& offer) { return offer.crosses_servers && random_.chance(loss_); }

    std::vector<int> placement_;
    double loss_;
    Random random_;
    std::uint64_t last_number_ = 0;
    std::vector<Offer> offers_;
    // By server:
    std::vector<std::set<ActorId>> rosters_;
    std::vector<std::map<ActorId, std::uint64_t>> last_admitted_;
};

}  // namespace libmap::sim
