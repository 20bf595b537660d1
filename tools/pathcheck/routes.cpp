#include "tools/pathcheck/routes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/nav/route_end.hpp"
#include "libmap/nav/rules.hpp"

namespace pathcheck {
namespace {

using namespace libmap;

cli::Json cell_json(std::optional<CellPos> cell) {
    return cell ? cli::Json::array({cell->x, cell->y}) : cli::Json();
}

cli::Json cells_json(std::span<const CellPos> cells) {
    cli::Json list = cli::Json::array();
    for (const CellPos cell : cells) list.push_back(cell_json(cell));
    return list;
}

/// Adds a route to the job's JSON, and returns its waypoints as text.
std::string record_route(cli::Job& job, const WalkGrid& grid, const Route& route) {
    const std::vector<CellPos> waypoints = straighten(grid, route.cells);
    cli::Json entry = route_json(route.cells.front(), route.cells.back(), route.length);
    entry["path"] = cells_json(route.cells);
    entry["waypoints"] = cells_json(waypoints);
    job.json()["routes"].push_back(std::move(entry));
    std::vector<std::string> names;
    names.reserve(waypoints.size());
    for (const CellPos cell : waypoints) names.push_back(to_string(cell));
    return join(names, " ");
}

RouteEnd end_on_map(const Scene& scene, const WalkGrid& grid, const Areas& areas,
                    std::string_view place) {
    try {
        return place.empty() ? map_entrance(scene, grid, areas)
                             : find_route_end(scene, grid, place);
    } catch (const Error& error) {
        throw Error({utf8(scene.file)}, error.cause());
    }
}

struct WorldEnd {
    int map = 0;
    RouteEnd end;
};

WorldEnd end_in_world(const World& world, std::string_view place) {
    const auto on_map = [&](int map, std::string_view rest) {
        return WorldEnd{map, end_on_map(world.scene(map), world.grid(map), world.areas(map), rest)};
    };
    const std::size_t colon = place.rfind(':');
    if (colon != std::string_view::npos)
        return on_map(world.map_named(place.substr(0, colon)), place.substr(colon + 1));
    if (world.size() == 1 && !world.names().find(place)) return on_map(0, place);
    if (place.empty() || parse_cell(place))
        throw Error("in a world, --from and --to each name a map: MAP, MAP:X,Y or MAP:NAME");

    WorldEnd whole{world.map_named(place), {"the entrance", {}}};
    for (const CellPos cell : world.entrances(whole.map))
        whole.end.cells.push_back({cell.y, cell.x, cell.x + 1});
    whole.end.cells = world.grid(whole.map).touching(whole.end.cells);
    return whole;
}

std::vector<WorldCell> open_cells_of(const World& world, const WorldEnd& place) {
    std::vector<WorldCell> cells;
    for (const CellRun run : place.end.cells) {
        for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
            if (world.grid(place.map).open(cell)) cells.push_back({place.map, cell});
        }
    }
    return cells;
}

std::string label_in_world(const World& world, const WorldEnd& place) {
    return fmt::format("{} of {}", place.end.label, world.name(place.map));
}

/// Adds a finding to the map on which the journey fails.
void explain_no_journey(std::span<cli::Job* const> jobs, const World& world, const WorldEnd& from,
                        const WorldEnd& to) {
    const std::string opening = fmt::format("no route from {} to {}: ", label_in_world(world, from),
                                            label_in_world(world, to));
    for (const WorldEnd* place : {&from, &to}) {
        if (!open_cells_of(world, *place).empty()) continue;
        jobs[place->map]->findings.push_back(explain_closed_end(
            world.scene(place->map), world.grid(place->map), place->end, opening));
        return;
    }
    const WalkGrid& grid = world.grid(to.map);
    const bool same_map = from.map == to.map;
    if (same_map && !reaches(world.areas(to.map), from.end, to.end)) {
        jobs[to.map]->findings.push_back(
            explain_no_route(world.scene(to.map), grid, world.areas(to.map), from.end, to.end));
        return;
    }
    Finding finding = make_finding(rules::no_route, Place{},
                                   opening + (same_map ? "every way there leads into a portal"
                                                       : "no chain of portals leads there"),
                                   leading_cell(grid, to.end.cells));
    finding.help =
        "--start with --graph shows what can be reached; --link declares a way that a script "
        "provides";
    jobs[to.map]->findings.push_back(std::move(finding));
}

std::string describe_passage(const World& world, const Passage& passage) {
    if (passage.region) return describe(world.scene(passage.map).regions[*passage.region]);
    if (passage.script != nullptr) return "the script \"" + passage.script->script + '"';
    if (passage.crosses_edge()) return "over the edge";
    return "the link " + to_string(world.options().links[*passage.link]);
}

}  // namespace

cli::Json route_json(std::optional<CellPos> from, std::optional<CellPos> to,
                     std::optional<double> length) {
    cli::Json entry = cli::Json::object();
    entry.get_ref<cli::Json::object_t&>().reserve(3);
    entry["from"] = cell_json(from);
    entry["to"] = cell_json(to);
    entry["length"] = length ? cli::Json(*length) : cli::Json();
    return entry;
}

std::optional<Route> answer_route(cli::Job& job, const RouteFinder& finder, const std::string& from,
                                  const std::string& to) {
    const WalkGrid& grid = finder.grid();
    const RouteEnd first = end_on_map(job.scene, grid, finder.areas(), from);
    const RouteEnd last = end_on_map(job.scene, grid, finder.areas(), to);
    if (!reaches(finder.areas(), first, last)) {
        job.findings.push_back(explain_no_route(job.scene, grid, finder.areas(), first, last));
        cli::Json entry = route_json(leading_cell(grid, first.cells),
                                     leading_cell(grid, last.cells), std::nullopt);
        entry["path"] = nullptr;
        entry["waypoints"] = nullptr;
        job.json()["routes"].push_back(std::move(entry));
        return std::nullopt;
    }
    RouteScratch scratch;
    Route route;
    finder.find_between(first.cells, last.cells, scratch, route);
    job.text += printable(fmt::format("{}: from {} to {}: length {:.2f}", job.name(), first.label,
                                      last.label, route.length));
    job.text += fmt::format("\n  waypoints: {}\n", record_route(job, grid, route));
    return route;
}

bool names_map(std::string_view place) {
    const std::size_t colon = place.rfind(':');
    return colon != std::string_view::npos && parse_cell(place.substr(colon + 1));
}

std::vector<RouteLeg> answer_journey(cli::Result& run, std::span<cli::Job* const> jobs,
                                     const World& world, const std::string& from,
                                     const std::string& to) {
    const WorldEnd first = end_in_world(world, from);
    const WorldEnd last = end_in_world(world, to);
    auto journey = find_world_route(world, open_cells_of(world, first), open_cells_of(world, last));
    cli::Json legs = cli::Json::array();
    if (!journey) {
        explain_no_journey(jobs, world, first, last);
        run.json()["journey"] = {{"length", nullptr}, {"legs", legs}};
        return {};
    }
    run.text += printable(fmt::format("from {} to {}: length {:.2f}", label_in_world(world, first),
                                      label_in_world(world, last), journey->length)) +
                '\n';
    for (const RouteLeg& leg : journey->legs) {
        std::string line =
            fmt::format("  {}: {}", world.name(leg.map),
                        record_route(*jobs[leg.map], world.grid(leg.map), leg.route));
        legs.push_back({{"map", world.name(leg.map)}, {"file", jobs[leg.map]->name()}});
        legs.back().update(
            route_json(leg.route.cells.front(), leg.route.cells.back(), leg.route.length));
        if (leg.passage) {
            const std::string passage = describe_passage(world, world.passages()[*leg.passage]);
            line += ", then " + passage;
            legs.back()["then"] = passage;
        }
        run.text += printable(line) + '\n';
    }
    run.json()["journey"] = {{"length", journey->length}, {"legs", std::move(legs)}};
    return std::move(journey->legs);
}

}  // namespace pathcheck
