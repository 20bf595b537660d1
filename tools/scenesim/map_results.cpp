#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "tools/scenesim/results.hpp"

namespace scenesim {

using namespace libmap;
using cli::Json;

namespace {

/// Null for the place of something that did not happen.
Json cell_json(CellPos cell, bool happened) {
    return happened ? Json::array({cell.x, cell.y}) : Json();
}

Json counts_json(const sim::NewsCounts& counts, sim::News last) {
    Json json = Json::object();
    for (std::size_t kind = 0; kind <= static_cast<std::size_t>(last); ++kind) {
        json[std::string(sim::news_names[kind])] = counts.counts[kind];
    }
    return json;
}

Json scheme_json(const sim::Traffic& traffic, const sim::Activity& activity, double seconds) {
    const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
    return {{"name", name_of(traffic.scheme)},
            {"messages", traffic.delivered.total()},
            {"walk_messages", traffic.delivered[sim::News::walk]},
            {"walk_steps", activity.events[sim::News::walk]},
            {"messages_per_second", mean_of(traffic.delivered.total(), seconds)},
            {"messages_by_kind", counts_json(traffic.delivered, sim::News::state)},
            {"lost", traffic.lost},
            {"questions", traffic.questions},
            {"lookups", traffic.lookups},
            {"work", traffic.work()},
            {"work_per_second", mean_of(traffic.work(), seconds)},
            {"index_bytes", traffic.index_bytes},
            {"worst_client_per_second", traffic.worst_second},
            {"worst_client_cell", cell_json(traffic.worst_cell, traffic.worst_second > 0)},
            {"stale_share", rounded(traffic.staleness.wrong_share())},
            {"stale_seconds", rounded(traffic.staleness.seconds())}};
}

Json art_json(const sim::ArtUse& art, double seconds, double players) {
    return {{"map_bytes", art.map_bytes},
            {"peak_bytes", art.peak_bytes},
            {"peak_cell", cell_json(art.peak_cell, art.peak_bytes > 0)},
            {"loads", art.loads},
            {"loaded_bytes", art.loaded_bytes},
            {"loads_per_second", players > 0 ? mean_of(art.loads, seconds * players) : 0},
            {"worst_step_bytes", art.worst_step_bytes},
            {"worst_step_cell", cell_json(art.worst_step_cell, art.worst_step_bytes > 0)}};
}

Json regions_json(const Scene& scene, const sim::Activity& activity) {
    Json json = Json::array();
    for (std::size_t index = 0; index < scene.regions.size(); ++index) {
        const Region& region = scene.regions[index];
        json.push_back({{"object", region.object},
                        {"kind", name_of(region.kind)},
                        {"name", region.name},
                        {"script", region.script.empty() ? Json() : Json(region.script)},
                        {"entered", activity.entered[index]}});
    }
    return json;
}

std::uint64_t scripts_fired(const Scene& scene, const sim::Activity& activity) {
    std::uint64_t total = 0;
    for (std::size_t index = 0; index < scene.regions.size(); ++index) {
        if (!scene.regions[index].script.empty()) total += activity.entered[index];
    }
    return total;
}

std::string scheme_table(const sim::Simulation& simulation, int map) {
    const double seconds = simulation.seconds();
    const auto steps = simulation.crowd().activity(map).events[sim::News::walk];
    std::vector<std::vector<std::string>> rows{{"scheme", "messages/s", "per step", "server work/s",
                                                "index", "worst client/s", "stale", "age"}};
    for (const sim::Network& network : simulation.networks()) {
        const sim::Traffic& traffic = network.traffic(map);
        const auto walks = traffic.delivered[sim::News::walk];
        rows.push_back({std::string(name_of(traffic.scheme)),
                        format_amount(mean_of(traffic.delivered.total(), seconds)),
                        steps == 0 ? "-" : format_amount(mean_of(walks, steps)),
                        format_amount(mean_of(traffic.work(), seconds)),
                        sim::describe_bytes(traffic.index_bytes),
                        format_amount(traffic.worst_second),
                        fmt::format("{:.1f}%", 100 * traffic.staleness.wrong_share()),
                        fmt::format("{:.0f} ms", 1000 * traffic.staleness.seconds())});
    }
    return format_table(rows);
}

std::string art_text(const sim::ArtUse& art, double loads_per_second) {
    if (art.map_bytes == 0) return "  art: the map has none\n";
    std::string text = fmt::format(
        "  art: a client holds up to {} of the map's {}, at {}, and loads {} pieces a second\n",
        sim::describe_bytes(art.peak_bytes), sim::describe_bytes(art.map_bytes),
        to_string(art.peak_cell), format_amount(loads_per_second));
    if (art.worst_step_bytes > 0) {
        text +=
            fmt::format("       the worst step loaded {}, at {}\n",
                        sim::describe_bytes(art.worst_step_bytes), to_string(art.worst_step_cell));
    }
    return text;
}

}  // namespace

const sim::Network& main_network(const sim::Simulation& simulation) {
    for (const sim::Network& network : simulation.networks()) {
        if (network.traffic(0).scheme == sim::SchemeKind::areas) return network;
    }
    return simulation.networks().front();
}

void report_map(const sim::Simulation& simulation, int map, cli::Job& job) {
    const sim::Activity& activity = simulation.crowd().activity(map);
    const sim::ArtUse art = simulation.art().use(map);
    const double seconds = simulation.seconds();
    const double players = mean_of(activity.player_ticks, seconds * sim::ticks_per_second);
    const std::uint64_t scripts = scripts_fired(job.scene, activity);

    Json& json = job.json();
    json["players"] = players;
    json["most_players"] = activity.most_players;
    json["seconds"] = seconds;
    json["schemes"] = Json::array();
    for (const sim::Network& network : simulation.networks()) {
        json["schemes"].push_back(scheme_json(network.traffic(map), activity, seconds));
    }
    json["art"] = art_json(art, seconds, players);
    json["events"] = counts_json(activity.events, sim::News::shout);
    json["scripts_fired"] = scripts;
    json["regions"] = regions_json(job.scene, activity);

    job.text +=
        fmt::format("{}: {} player{} for {} s took {} steps and fired {}\n", printable(job.name()),
                    format_amount(players), players == 1 ? "" : "s", seconds,
                    format_amount(activity.events[sim::News::walk]), counted(scripts, "script"));
    job.text += scheme_table(simulation, map) + art_text(art, json["art"]["loads_per_second"]);
}

}  // namespace scenesim
