#include "libmap/lint/reach.hpp"

#include <fmt/core.h>

#include <set>

#include "libmap/core/text.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/meaning/subject.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap {
namespace {

std::string start_names(const World& world, const WorldGraph& graph) {
    std::vector<std::string> names;
    for (const auto& node : graph.nodes) {
        if (node.start && (names.empty() || names.back() != world.name(node.map))) {
            names.push_back(world.name(node.map));
        }
    }
    return join(names, " or ");
}

const WorldGraph::Node& first_start(const WorldGraph& graph) {
    return *std::find_if(graph.nodes.begin(), graph.nodes.end(),
                         [](const auto& node) { return node.start; });
}

Finding unreached_finding(const World& world, const WorldGraph& graph, int map,
                          const std::string& starts) {
    Finding finding =
        make_finding(rules::map_unreachable, Place{},
                     fmt::format("{} cannot be reached from {}", world.name(map), starts));
    finding.members = {plain_name_of(world.scene(map))};
    finding.help =
        fmt::format(R"(add a portal, or declare a script's way there: --link "{} -> {}")",
                    world.name(first_start(graph).map), world.name(map));
    return finding;
}

Finding no_return_finding(const World& world, const WorldGraph& graph, const WorldGraph::Arc& arc,
                          const std::string& starts) {
    const auto& from = graph.nodes[arc.from];
    const auto& to = graph.nodes[*arc.to];
    const auto lost_at = [&](std::optional<CellPos> cell) {
        return fmt::format("leads to {}{}, from where there is no way back to {}",
                           cell ? to_string(*cell) + " of " : "", world.name(to.map), starts);
    };
    Finding finding;
    if (!arc.passage) {
        const auto drops = world.areas(from.map).drops_from(from.area);
        const auto drop = *std::find_if(drops.begin(), drops.end(),
                                        [&](const AreaDrop& d) { return d.to == to.area; });
        finding =
            make_finding(rules::no_way_back, Place{}, "a drop " + lost_at(drop.landing), drop.edge);
    } else if (const Passage& passage = world.passages()[*arc.passage]; passage.link) {
        const ScriptLink* script = passage.script;
        finding = make_finding(
            rules::no_way_back, script != nullptr ? script->place : Place{},
            script != nullptr
                ? fmt::format(R"(script "{}" {})", script->script, lost_at(passage.landing))
                : fmt::format(R"(the link "{}" {})",
                              to_string(world.options().links[*passage.link]),
                              lost_at(passage.landing)),
            passage.departure);
    } else if (passage.crosses_edge()) {
        finding = make_finding(rules::no_way_back, Place{},
                               "the map's edge " + lost_at(passage.landing), passage.departure);
    } else {
        const Region& portal = world.scene(from.map).regions[*passage.region];
        const RegionCells& cells = world.portals(from.map).cells(*passage.region);
        finding = make_finding(rules::no_way_back, portal,
                               describe(portal) + ' ' + lost_at(passage.landing),
                               first_open_cell(world.grid(from.map), cells));
    }
    finding.members = {fmt::format("{} to {}", to_string(finding.cell.value_or(CellPos{})),
                                   plain_name_of(world.scene(to.map)))};
    finding.help = fmt::format(R"(add a portal, or declare a script's way back: --link "{} -> {}")",
                               to_string(Spot{world.name(to.map), to.cell}),
                               world.name(first_start(graph).map));
    return finding;
}

/// What is wrong with one end of a link; empty if nothing is.
std::string fault_of_end(const World& world, const Spot& end) {
    const auto match = world.names().find(end.map);
    if (!match) {
        return fmt::format(R"(names the unknown map "{}"{})", end.map,
                           did_you_mean(end.map, world.names().all()));
    }
    if (match->other_match) {
        return fmt::format(R"(may mean "{}" or "{}")", world.name(match->map),
                           world.name(*match->other_match));
    }
    if (!end.cell || match->map >= world.size()) return {};
    const WalkGrid& grid = world.grid(match->map);
    if (grid.open(*end.cell)) return {};
    return fmt::format("names {}, which is {}; {}", to_string(end),
                       grid.bounds().contains(*end.cell) ? "blocked" : "outside the map",
                       nearest_open_help(grid, *end.cell));
}

}  // namespace

std::vector<Findings> check_reach(const World& world, const WorldGraph& graph) {
    std::vector<Findings> findings(world.size());
    if (!graph.has_start) return findings;
    const std::string starts = start_names(world, graph);
    for (const int map : unreached_maps(graph))
        findings[map].push_back(unreached_finding(world, graph, map, starts));
    std::set<int> told;  // A portal has an arc from each area that it touches.
    for (const auto& arc : points_of_no_return(graph)) {
        if (arc.passage && !told.insert(*arc.passage).second) continue;
        findings[graph.nodes[arc.from].map].push_back(no_return_finding(world, graph, arc, starts));
    }
    for (int map = 0; map < world.size(); ++map) {
        if (!world.scene(map).unlisted_ways) continue;
        for (Finding& finding : findings[map]) finding.severity = Severity::note;
    }
    return findings;
}

Findings check_links(const World& world) {
    Findings findings;
    for (const Link& link : world.options().links) {
        if (!link.declared) continue;
        for (const Spot* end : {&link.from, &link.to}) {
            const std::string fault = fault_of_end(world, *end);
            if (fault.empty()) continue;
            findings.push_back(
                make_finding(rules::link_broken, Place{},
                             fmt::format(R"(the link "{}" {})", to_string(link), fault)));
        }
    }
    return findings;
}

}  // namespace libmap
