#include "tools/common/world_options.hpp"
#include "tools/scenesim/pictures.hpp"
#include "tools/scenesim/results.hpp"

namespace {

using namespace libmap;
using scenesim::Request;

void add_crowd_options(cli::Tool& tool, Request& request) {
    tool.option("--players", request.players, "How many play on each map, or in the world (100)")
        .range(1, 1'000'000);
    tool.option("--seconds", request.seconds, "For how long, in the game's time (60)")
        .value("N")
        .range(0.1, 1'000'000);
    tool.option("--seed", request.conditions.seed, "The same seed gives the same play (1)");
    tool.add(cli::make_spot_option("--crowd", request.crowd,
                                   "Gather the players around this cell, as at a market"));
    tool.option("--crowd-share", request.crowd_share, "The share of the players who gather (1)")
        .range(0, 1)
        .needs("--crowd", [&](const cli::Settings&) { return request.crowd.has_value(); });
    tool.choice("--moves", request.movement.moves,
                {{"4", Moves::four}, {"8", Moves::eight}, {"8-cut", Moves::eight_cut}},
                "The neighbours that a step may go to (8)");
    tool.option("--max-step", request.movement.max_step, "The most height that a step may change")
        .range(0);
}

void add_message_options(cli::Tool& tool, Request& request) {
    std::vector<std::string> names(sim::scheme_names.begin(), sim::scheme_names.end());
    names.emplace_back("all");
    const auto runs = [&request](std::string scheme) {
        return [&request, scheme = std::move(scheme)](const cli::Settings&) {
            return std::ranges::count(request.schemes, scheme) +
                       std::ranges::count(request.schemes, "all") >
                   0;
        };
    };
    tool.option("--scheme", request.schemes, "Who hears of what; several are compared (areas)")
        .one_of(names)
        .comma_separated();
    tool.option("--screen", request.conditions.screen, "A client's screen, in pixels (800x600)");
    tool.option("--range", request.conditions.range,
                "How many pixels the scheme range reaches (the screen's longer side)")
        .range(1, 1'000'000)
        .needs("--scheme range", runs("range"));
    tool.option("--snapshot-interval", request.snapshot_seconds, "Seconds between snapshots (0.5)")
        .range(0.1, 3600)
        .needs("--scheme snapshot", runs("snapshot"));
    tool.option("--loss", request.conditions.loss, "Drop this share of all messages (0)")
        .range(0, 0.99);
    tool.option("--servers", request.servers, "With --world: how many servers share the maps (1)")
        .range(1, 1000);
    tool.option("--place", request.places, "With --world: put a map on a server, counted from 1")
        .value("MAP=N")
        .comma_separated();
}

void add_art_options(cli::Tool& tool, Request& request) {
    tool.add(scenesim::make_bytes_option(
        "--art-budget", request.art_budget,
        "An error if a client ever holds more art: 24M, 800K, or a number of bytes"));
    tool.option("--hide-layer", request.hide_layers, "A layer that clients neither load nor draw");
    tool.option("--heat-map", request.heat_map, "Draw where the messages arrive, as a PNG");
    tool.option("--film", request.film, "Film a walk, as an animated .gif or .png");
    tool.option("--film-stop", request.film_stops, "Film a walk through these cells, in turn");
}

/// Plays on a world whose map N is that of `jobs[N]`. Servers are reported to `run`, if given.
void simulate(const Request& request, const World& world, std::span<cli::Job* const> jobs,
              int threads, cli::Result* run) {
    const auto options = scenesim::simulation_options(request, world);
    sim::Simulation simulation(world, options);
    simulation.advance(scenesim::ticks_in(request.seconds), threads);
    for (int map = 0; map < world.size(); ++map) {
        cli::Job& job = *jobs[map];
        scenesim::report_map(simulation, map, job);
        if (request.art_budget) {
            append(job.findings, check_art_budget(simulation.art().use(map), *request.art_budget));
        }
        if (!request.heat_map.empty()) scenesim::write_heat_map(request, simulation, map, job);
    }
    if (run) {
        scenesim::report_servers(simulation, world, options.crowd.placement,
                                 request.servers.value_or(1), *run);
    }
}

}  // namespace

int main(int argc, char** argv) {
    cli::Tool tool{"scenesim", "Put simulated players on a map; report message load and memory."};
    Request request;
    cli::WorldOptions world;
    add_crowd_options(tool, request);
    add_message_options(tool, request);
    add_art_options(tool, request);
    world.add_to(tool);
    tool.example("scenesim town.tmx --players 200 --scheme all", "Compare the six schemes");
    tool.example("scenesim town.tmx --crowd 60,60 --heat-map load.png", "See what a market costs");
    tool.example("scenesim maps --art-budget 24M", "Fail the build if a place needs more memory");
    tool.example("scenesim maps --world --servers 3 --players 2000", "Share maps among servers");
    tool.example("scenesim town.tmx --film walk.gif", "Walk round a house, and into it");

    cli::Steps steps;
    steps.start = [&](cli::Result& /*run*/, std::span<const Path> /*inputs*/) {
        scenesim::check_request(request, world.enabled());
        return true;
    };
    steps.each = [&](cli::Job& job) {
        require_cells(job.scene);
        if (!world.enabled()) {
            cli::Job* const only = &job;
            simulate(request, World({&job.scene}, {request.movement}), {&only, 1}, job.threads,
                     nullptr);
        }
        if (!request.film.empty()) scenesim::write_film(request, job);
    };
    steps.wants_all = [&](std::span<const MapEntry> maps) { return world.wanted(maps); };
    steps.across = [&](std::span<cli::Job* const> jobs, cli::Result& run) {
        if (jobs.empty()) return;
        simulate(request, world.open(jobs, run, request.movement), jobs, run.settings.threads,
                 &run);
    };
    return tool.run(argc, argv, cli::Kind::inspect, steps);
}
