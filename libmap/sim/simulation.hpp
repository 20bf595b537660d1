#pragma once

#include <string>
#include <vector>

#include "libmap/sim/art_meter.hpp"
#include "libmap/sim/crowd/crowd.hpp"
#include "libmap/sim/messaging/network.hpp"

namespace libmap::sim {

struct SimulationOptions {
    Conditions conditions;
    CrowdOptions crowd;
    std::vector<SchemeKind> schemes{SchemeKind::areas};
    std::vector<std::string> unseen_layers;  ///< Whose art no client loads, like that of markers.
};

/// One crowd, whose every deed is played to each of the schemes and to the art caches.
class Simulation {
public:
    /// Lets the players in. Throws an `Error` if the options do not fit the world, which must
    /// outlive the simulation.
    Simulation(const World& world, const SimulationOptions& options);

    /// The schemes run side by side on `threads`; the outcome does not depend on that.
    void advance(int ticks, int threads = 1);

    double seconds() const { return static_cast<double>(ticks_) / ticks_per_second; }
    const Crowd& crowd() const { return crowd_; }
    const ArtMeter& art() const { return art_; }
    /// In the order of `SimulationOptions::schemes`.
    std::span<const Network> networks() const { return networks_; }
    std::span<Network> networks() { return networks_; }

private:
    Crowd crowd_;
    ArtMeter art_;
    std::vector<Network> networks_;
    int ticks_ = 0;
};

}  // namespace libmap::sim
