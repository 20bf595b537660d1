#include "libmap/sim/placement.hpp"

#include <algorithm>
#include <numeric>

namespace libmap::sim {
namespace {

/// A placement that is improved by moving one map, or swapping two.
class PlacementSearch {
public:
    PlacementSearch(std::span<const MapDemand> maps, std::span<const int> start, int servers)
        : placement(start.begin(), start.end()), maps_(maps), work_(servers), ties_(maps.size()) {
        for (int map = 0; map < map_count(); ++map) {
            work_[start[map]] += maps[map].work;
            for (const auto& [other, players] : maps[map].departures) {
                ties_[map].emplace_back(other, players);
                ties_[other].emplace_back(map, players);
            }
        }
    }

    std::uint64_t busiest() const { return *std::max_element(work_.begin(), work_.end()); }

    void balance() {
        improve([](const Effect& effect) { return effect.after < effect.before; });
    }
    void spare_hand_overs(std::uint64_t most_work) {
        improve(
            [&](const Effect& effect) { return effect.saved > 0 && effect.after <= most_work; });
    }

    std::vector<int> placement;

private:
    struct Effect {
        std::uint64_t before;  ///< The work of the busier of the two servers.
        std::uint64_t after;
        std::int64_t saved;  ///< Hand-overs.
    };

    int map_count() const { return static_cast<int>(maps_.size()); }

    /// Returns the hand-overs saved.
    std::int64_t move(int map, int server) {
        std::int64_t saved = 0;
        for (const auto& [other, players] : ties_[map]) {
            if (placement[other] == server) saved += players;
            if (placement[other] == placement[map]) saved -= players;
        }
        work_[placement[map]] -= maps_[map].work;
        work_[server] += maps_[map].work;
        placement[map] = server;
        return saved;
    }

    /// Moves `map` to `server`, and `partner`, unless negative, the other way, if that is a gain.
    template <class IsGain>
    bool attempt(int map, int server, int partner, const IsGain& is_gain) {
        const int home = placement[map];
        if (home == server) return false;
        const std::uint64_t before = std::max(work_[home], work_[server]);
        std::int64_t saved = move(map, server);
        if (partner >= 0) saved += move(partner, home);
        if (is_gain(Effect{before, std::max(work_[home], work_[server]), saved})) return true;
        if (partner >= 0) move(partner, server);
        move(map, home);
        return false;
    }

    template <class IsGain>
    void improve(const IsGain& is_gain) {
        for (bool changed = true; changed;) {
            changed = false;
            for (int map = 0; map < map_count(); ++map) {
                for (int server = 0; server < static_cast<int>(work_.size()); ++server) {
                    changed |= attempt(map, server, -1, is_gain);
                }
                for (int partner = 0; partner < map; ++partner) {
                    changed |= attempt(map, placement[partner], partner, is_gain);
                }
            }
        }
    }

    std::span<const MapDemand> maps_;
    std::vector<std::uint64_t> work_;
    std::vector<std::vector<std::pair<int, std::int64_t>>> ties_;  ///< Travellers, both ways.
};

/// Each map, from the heaviest down, on the server that has the least so far.
std::vector<int> heaviest_first(std::span<const MapDemand> maps, int servers) {
    std::vector<int> order(maps.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return maps[a].work > maps[b].work; });
    std::vector<int> placement(maps.size());
    std::vector<std::uint64_t> work(servers);
    for (const int map : order) {
        const auto idlest = std::min_element(work.begin(), work.end());
        *idlest += maps[map].work;
        placement[map] = static_cast<int>(idlest - work.begin());
    }
    return placement;
}

}  // namespace

std::vector<int> deal_maps(int maps, int servers) {
    std::vector<int> placement(maps);
    for (int map = 0; map < maps; ++map) placement[map] = map % servers;
    return placement;
}

std::vector<ServerLoad> server_loads(std::span<const MapDemand> maps,
                                     std::span<const int> placement, int servers) {
    std::vector<ServerLoad> loads(servers);
    for (int map = 0; map < static_cast<int>(maps.size()); ++map) {
        ServerLoad& load = loads[placement[map]];
        load.maps.push_back(map);
        load.work += maps[map].work;
        for (const auto& [other, players] : maps[map].departures) {
            if (placement[other] == placement[map]) continue;
            load.handed_out += players;
            loads[placement[other]].handed_in += players;
        }
    }
    return loads;
}

std::vector<int> propose_placement(std::span<const MapDemand> maps, std::span<const int> present,
                                   int servers) {
    PlacementSearch mended(maps, present, servers);
    PlacementSearch fresh(maps, heaviest_first(maps, servers), servers);
    const std::uint64_t busiest_now = mended.busiest();
    mended.balance();
    fresh.balance();
    PlacementSearch& best = fresh.busiest() < mended.busiest() ? fresh : mended;
    best.spare_hand_overs(std::min(busiest_now, best.busiest() + best.busiest() / 20));
    return best.placement;
}

}  // namespace libmap::sim
