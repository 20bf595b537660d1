#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace libmap::sim {

/// What one map asks of its server.
struct MapDemand {
    std::uint64_t work = 0;
    std::map<int, std::uint64_t> departures;  ///< Players who left for other maps, by map.
};

struct ServerLoad {
    std::vector<int> maps;
    std::uint64_t work = 0;
    std::uint64_t handed_in = 0;
    std::uint64_t handed_out = 0;
};

/// Maps dealt out to the servers in turn. A placement has each map's server, from 0.
std::vector<int> deal_maps(int maps, int servers);

/// What a placement puts on each server.
std::vector<ServerLoad> server_loads(std::span<const MapDemand> maps,
                                     std::span<const int> placement, int servers);

/// A placement whose busiest server has little work, and never more than under `present`. Up to 5%
/// of that is then given away for fewer hand-overs. A local search: good, not always the best.
std::vector<int> propose_placement(std::span<const MapDemand> maps, std::span<const int> present,
                                   int servers);

}  // namespace libmap::sim
