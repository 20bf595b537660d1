#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/sim/placement.hpp"
#include "tools/scenesim/results.hpp"

namespace scenesim {

using namespace libmap;
using cli::Json;

namespace {

struct PlacementReport {
    Json json;
    std::string text;
};

PlacementReport describe_placement(const sim::Simulation& simulation, const World& world,
                                   std::span<const sim::ServerLoad> loads) {
    const double seconds = simulation.seconds();
    Json servers = Json::array();
    std::vector<std::vector<std::string>> rows{
        {"server", "players", "messages/s", "work/s", "handed in", "handed out", "maps"}};
    std::uint64_t hand_overs = 0;
    std::uint64_t busiest = 0;
    for (const sim::ServerLoad& load : loads) {
        std::vector<std::string> names;
        std::uint64_t player_ticks = 0;
        std::uint64_t messages = 0;
        for (const int map : load.maps) {
            names.push_back(world.name(map));
            player_ticks += simulation.crowd().activity(map).player_ticks;
            messages += main_network(simulation).traffic(map).delivered.total();
        }
        const double players = mean_of(player_ticks, seconds * sim::ticks_per_second);
        hand_overs += load.handed_out;
        busiest = std::max(busiest, load.work);
        servers.push_back({{"server", servers.size() + 1},
                           {"maps", names},
                           {"players", players},
                           {"messages_per_second", mean_of(messages, seconds)},
                           {"work_per_second", mean_of(load.work, seconds)},
                           {"handed_in", load.handed_in},
                           {"handed_out", load.handed_out}});
        rows.push_back({std::to_string(servers.size()), format_amount(players),
                        format_amount(mean_of(messages, seconds)),
                        format_amount(mean_of(load.work, seconds)), format_amount(load.handed_in),
                        format_amount(load.handed_out),
                        names.empty() ? "-" : printable(join(names, " "))});
    }
    return {{{"servers", servers},
             {"hand_overs", hand_overs},
             {"busiest_work_per_second", mean_of(busiest, seconds)}},
            fmt::format("{}, and the busiest server has {} work/s\n{}",
                        counted(hand_overs, "hand-over"), format_amount(mean_of(busiest, seconds)),
                        format_table(rows, true))};
}

}  // namespace

void report_servers(const sim::Simulation& simulation, const World& world,
                    std::span<const int> placement, int servers, cli::Result& run) {
    const sim::Network& network = main_network(simulation);
    std::vector<sim::MapDemand> demands;
    std::uint64_t crossings = 0;
    for (int map = 0; map < world.size(); ++map) {
        const auto& departures = simulation.crowd().activity(map).departures;
        demands.push_back({network.traffic(map).work(), departures});
        for (const auto& [other, players] : departures) crossings += players;
    }
    const auto describe = [&](std::span<const int> chosen) {
        return describe_placement(simulation, world, sim::server_loads(demands, chosen, servers));
    };
    const PlacementReport present = describe(placement);
    const PlacementReport proposed = describe(sim::propose_placement(demands, placement, servers));
    const std::string_view scheme = name_of(network.traffic(0).scheme);

    Json& json = run.json()["world"];
    json = {{"scheme", scheme},
            {"players_in_play", simulation.crowd().cluster().in_play()},
            {"players_travelling", simulation.crowd().cluster().travelling()},
            {"crossings", crossings}};
    json.update(present.json);
    json["proposal"] = proposed.json;

    run.text += fmt::format("world: {} on {} with {}; players changed map {}\nas placed: {}",
                            counted(world.size(), "map"), counted(servers, "server"), scheme,
                            counted(crossings, "time"), present.text);
    if (servers > 1) run.text += "proposed: " + proposed.text;
}

}  // namespace scenesim
