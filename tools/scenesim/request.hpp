#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/render/render.hpp"
#include "libmap/sim/simulation.hpp"
#include "tools/common/tool.hpp"

namespace scenesim {

/// What the user asked for.
struct Request {
    int players = 100;
    double seconds = 60;
    std::vector<std::string> schemes;
    libmap::sim::Conditions conditions;
    double snapshot_seconds = 0.5;
    libmap::Movement movement;
    std::optional<libmap::Spot> crowd;
    double crowd_share = 1;
    std::optional<std::uint64_t> art_budget;
    std::optional<int> servers;
    std::vector<std::string> places;  ///< Each MAP=SERVER.
    std::vector<std::string> hide_layers;
    libmap::Path heat_map;
    libmap::Path film;
    std::vector<libmap::CellPos> film_stops;
};

/// Reads a number of bytes, such as 800K or 1.5M, into an option.
cli::Option make_bytes_option(std::string names, std::optional<std::uint64_t>& target,
                              std::string help);

/// Throws an `Error` at options that do not go together.
void check_request(const Request& request, bool world);

/// Throws an `Error` if the request names a map or server that the world lacks.
libmap::sim::SimulationOptions simulation_options(const Request& request,
                                                  const libmap::World& world);

/// Draws what a player sees: no collision layer.
libmap::RenderOptions drawing_options(const Request& request, const cli::Job& job);

/// Whole ticks, and at least one.
int ticks_in(double seconds);

}  // namespace scenesim
