#include "tools/scenesim/request.hpp"

#include <cmath>

#include "libmap/core/text.hpp"
#include "libmap/sim/placement.hpp"

namespace scenesim {

using namespace libmap;

namespace {

std::uint64_t parse_bytes(const std::string& typed) {
    const std::string text = to_lower(trim(typed));
    const auto unit_start = std::min(text.find_first_of("bkmg"), text.size());
    const auto number = parse_number(std::string_view(text).substr(0, unit_start));
    const std::string unit = text.substr(unit_start);
    double factor = 1;
    for (const std::string prefix : {"", "k", "m", "g"}) {
        const bool fits = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
        if (fits && number && *number >= 0 && *number * factor < 1e18) {
            return static_cast<std::uint64_t>(*number * factor);
        }
        factor *= 1024;
    }
    throw Error("expected a size such as 24M, 800K or a number of bytes, not \"" + typed + '"');
}

std::vector<sim::SchemeKind> chosen_schemes(const Request& request) {
    if (request.schemes.empty()) return {sim::SchemeKind::areas};
    std::vector<sim::SchemeKind> kinds;
    for (const std::string& name : request.schemes) {
        for (std::size_t index = 0; index < sim::scheme_names.size(); ++index) {
            const auto kind = static_cast<sim::SchemeKind>(index);
            const bool is_new = std::find(kinds.begin(), kinds.end(), kind) == kinds.end();
            if (is_new && (name == "all" || name == name_of(kind))) kinds.push_back(kind);
        }
    }
    return kinds;
}

std::vector<int> chosen_placement(const Request& request, const World& world) {
    const int servers = request.servers.value_or(1);
    std::vector<int> placement = sim::deal_maps(world.size(), servers);
    for (const std::string& place : request.places) {
        const auto sign = place.rfind('=');
        const auto server =
            sign == std::string::npos ? std::nullopt : parse_integer(place.substr(sign + 1));
        if (!server || *server < 1 || *server > servers) {
            throw Error("--place: expected MAP=SERVER, with a server from 1 to " +
                        std::to_string(servers) + ", not \"" + place + '"');
        }
        placement[world.map_named(trim(place.substr(0, sign)))] = static_cast<int>(*server) - 1;
    }
    return placement;
}

}  // namespace

cli::Option make_bytes_option(std::string names, std::optional<std::uint64_t>& target,
                              std::string help) {
    cli::Option option = cli::make_option(std::move(names), target, std::move(help));
    option.value_name = "SIZE";
    option.set = [&target](const std::string& text) { target = parse_bytes(text); };
    return option;
}

void check_request(const Request& request, bool world) {
    if (!world && (request.servers || !request.places.empty())) {
        throw Error("--servers and --place share out the maps of a world: add --world");
    }
    if (request.film.empty() && !request.film_stops.empty()) {
        throw Error("--film-stop needs --film FILE");
    }
}

sim::SimulationOptions simulation_options(const Request& request, const World& world) {
    sim::SimulationOptions options;
    options.conditions = request.conditions;
    options.conditions.snapshot_ticks = ticks_in(request.snapshot_seconds);
    options.schemes = chosen_schemes(request);
    options.unseen_layers = request.hide_layers;
    options.crowd.players = request.players;
    options.crowd.placement = chosen_placement(request, world);
    options.crowd.market_share = request.crowd_share;
    if (request.crowd) {
        const auto cells = world.locate(*request.crowd);
        if (cells.empty()) throw Error("--crowd: every cell of that map is blocked");
        options.crowd.market = cells.front();
    }
    return options;
}

RenderOptions drawing_options(const Request& request, const cli::Job& job) {
    RenderOptions options;
    options.hide_layers = job.collision_layers();
    for (const std::string& name : request.hide_layers) options.hide_layers.push_back(name);
    options.threads = job.threads;
    return options;
}

int ticks_in(double seconds) {
    return std::max(1, static_cast<int>(std::lround(seconds * sim::ticks_per_second)));
}

}  // namespace scenesim
