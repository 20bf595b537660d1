#pragma once

#include "tools/scenesim/request.hpp"

namespace scenesim {

/// Writes the file of --heat-map for one map of a finished simulation.
void write_heat_map(const Request& request, const libmap::sim::Simulation& simulation, int map,
                    cli::Job& job);

/// Writes the file of --film.
void write_film(const Request& request, cli::Job& job);

}  // namespace scenesim
