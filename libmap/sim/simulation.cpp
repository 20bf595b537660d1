#include "libmap/sim/simulation.hpp"

#include "libmap/core/limits.hpp"
#include "libmap/core/parallel.hpp"

namespace libmap::sim {

Simulation::Simulation(const World& world, const SimulationOptions& options)
    : crowd_(world, options.crowd, options.conditions),
      art_(world, options.crowd.players, options.conditions.screen, options.unseen_layers) {
    std::vector<const Scene*> scenes;
    scenes.reserve(world.size());
    for (int map = 0; map < world.size(); ++map) scenes.push_back(&world.scene(map));
    if (std::count(options.schemes.begin(), options.schemes.end(), SchemeKind::broadcast) > 0) {
        // Every client knows every actor of its scene, which takes gigabytes at this limit.
        constexpr Limit broadcast_players{12'000, "players to a map with the scheme broadcast"};
        std::vector<int> players(world.size());
        for (const Event& entry : crowd_.events()) ++players[entry.map];
        broadcast_players.check(*std::max_element(players.begin(), players.end()), {});
    }
    art_.open(crowd_.events());
    networks_.reserve(options.schemes.size());
    for (const SchemeKind kind : options.schemes) {
        networks_.emplace_back(kind, scenes, options.crowd.players, options.conditions);
        networks_.back().open(crowd_.events());
    }
}

void Simulation::advance(int ticks, int threads) {
    // A second's events at a time, so that threads are not started for every tick.
    std::vector<std::vector<Event>> batch;
    for (int done = 0; done < ticks; done += ticks_per_second) {
        batch.resize(std::min(ticks - done, ticks_per_second));
        for (auto& events : batch) {
            crowd_.advance();
            art_.play(crowd_.events());
            events.assign(crowd_.events().begin(), crowd_.events().end());
        }
        parallel_for(networks_.size(), threads, [&](std::size_t scheme, int /*worker*/) {
            for (const auto& events : batch) networks_[scheme].play(events);
        });
    }
    ticks_ += ticks;
}

}  // namespace libmap::sim
