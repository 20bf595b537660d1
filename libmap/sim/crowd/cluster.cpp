#include "libmap/sim/crowd/cluster.hpp"

namespace libmap::sim {

Cluster::Cluster(std::vector<int> placement, double loss, std::uint64_t seed)
    : placement_(std::move(placement)),
      loss_(loss),
      random_(seed),
      rosters_(*std::max_element(placement_.begin(), placement_.end()) + 1),
      last_admitted_(rosters_.size()) {}

void Cluster::depart(ActorId actor, int map, WorldCell landing) {
    log_out(actor, map);
    offers_.push_back(
        {++last_number_, {actor, landing}, placement_[map] != placement_[landing.map]});
}

std::vector<Traveller> Cluster::advance() {
    std::vector<Traveller> arrivals;
    for (Offer& offer : offers_) {
        if (--offer.ticks_left > 0) continue;
        offer.ticks_left = travel_ticks;
        if (drops(offer)) continue;
        if (!admitted(offer)) {
            const auto [actor, landing] = offer.traveller;
            last_admitted_[placement_[landing.map]][actor] = offer.number;
            log_in(actor, landing.map);
            arrivals.push_back(offer.traveller);
        }
        const bool acknowledged = !drops(offer);
        if (acknowledged) offer.ticks_left = 0;
    }
    std::erase_if(offers_, [](const Offer& offer) { return offer.ticks_left == 0; });
    return arrivals;
}

std::size_t Cluster::in_play() const {
    std::size_t players = 0;
    for (const auto& roster : rosters_) players += roster.size();
    return players;
}

std::size_t Cluster::travelling() const {
    return std::count_if(offers_.begin(), offers_.end(),
                         [&](const Offer& offer) { return !admitted(offer); });
}

int Cluster::copies_of(ActorId actor) const {
    int copies = 0;
    for (const auto& roster : rosters_) copies += roster.contains(actor) ? 1 : 0;
    for (const Offer& offer : offers_) {
        copies += offer.traveller.actor == actor && !admitted(offer) ? 1 : 0;
    }
    return copies;
}

bool Cluster::admitted(const Offer& offer) const {
    const auto& numbers = last_admitted_[placement_[offer.traveller.landing.map]];
    const auto last = numbers.find(offer.traveller.actor);
    return last != numbers.end() && last->second >= offer.number;
}

}  // namespace libmap::sim
