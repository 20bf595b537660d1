#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libmap/sim/art_cache.hpp"
#include "libmap/sim/messaging/message.hpp"
#include "libmap/world/world.hpp"

namespace libmap::sim {

/// What art cost the clients on one map.
struct ArtUse {
    std::uint64_t map_bytes = 0;   ///< Of all the map's art.
    std::uint64_t peak_bytes = 0;  ///< The most that one client held…
    CellPos peak_cell;             ///< …and where.
    std::uint64_t loads = 0;       ///< Pieces, by all clients.
    std::uint64_t loaded_bytes = 0;
    std::uint64_t worst_step_bytes = 0;  ///< The most that one step made a client load…
    CellPos worst_step_cell;             ///< …and where it led.
    /// The tilesets and buildings within the 3×3 screens at the peak, the largest first.
    std::vector<std::pair<std::string, std::uint64_t>> heaviest;
};

/// Gives each player an art cache, and measures them.
class ArtMeter {
public:
    /// Also tries every screen that has an open cell, and every corner between such screens, so
    /// that the worst place is found whether or not a player comes by.
    ArtMeter(const World& world, int players, Size screen,
             std::span<const std::string> unseen_layers);
    ArtMeter(const ArtMeter&) = delete;
    ArtMeter& operator=(const ArtMeter&) = delete;

    /// Lets the first players in; what they load is not counted.
    void open(std::span<const Event> entries);
    void play(std::span<const Event> events);

    ArtUse use(int map) const;

private:
    const World* world_;
    std::vector<ArtLayout> layouts_;
    std::vector<ArtUse> uses_;
    std::vector<std::optional<ArtCache>> caches_;
};

/// An `art-over-budget` finding at the worst place, if the peak is above `budget` bytes.
Findings check_art_budget(const ArtUse& use, std::uint64_t budget);

/// "512 B", "3.4 KB", "12.0 MB", in units of 1024.
std::string describe_bytes(std::uint64_t bytes);

}  // namespace libmap::sim
