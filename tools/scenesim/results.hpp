#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/sim/simulation.hpp"
#include "tools/common/job.hpp"

namespace scenesim {

/// The scheme that heat maps and servers' loads are of: `areas` if it ran, else the first.
const libmap::sim::Network& main_network(const libmap::sim::Simulation& simulation);

/// Fills in the JSON and the text for one map of a finished simulation.
void report_map(const libmap::sim::Simulation& simulation, int map, cli::Job& job);

/// Reports the servers' loads under `placement`, and under a better one.
void report_servers(const libmap::sim::Simulation& simulation, const libmap::World& world,
                    std::span<const int> placement, int servers, cli::Result& run);

/// Columns of text, indented. The first is aligned left, and so is the last if `last_is_text`.
std::string format_table(const std::vector<std::vector<std::string>>& rows,
                         bool last_is_text = false);

/// A mean, to as many places as JSON needs.
double mean_of(std::uint64_t total, double over);

/// "0.25", "3.1", "12,345"
std::string format_amount(double amount);

}  // namespace scenesim
