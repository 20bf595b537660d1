#include "libmap/world/world_graph.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "libmap/core/parallel.hpp"
#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap {
namespace {

/// One map's share of the graph, in terms of its own areas.
struct MapPart {
    struct Exit {
        int area;
        int passage;

        friend auto operator<=>(Exit, Exit) = default;
    };

    std::vector<int> areas;      ///< Those that become nodes, in rising order.
    std::vector<int> entrances;  ///< The areas of `World::entrances`; never empty.
    std::vector<Exit> exits;     ///< In rising order.
    int first_node = 0;

    int node_of(int area) const {
        const auto at = std::lower_bound(areas.begin(), areas.end(), area);
        return first_node + static_cast<int>(at - areas.begin());
    }
};

class GraphBuilder {
public:
    GraphBuilder(const World& world, std::span<const WorldCell> starts)
        : world_(world),
          starts_(starts),
          parts_(world.size()),
          landing_areas_(world.passages().size()) {}

    WorldGraph build() {
        parallel_for(parts_.size(), world_.options().threads,
                     [&](std::size_t map, int) { survey(static_cast<int>(map)); });
        for (int map = 0; map < world_.size(); ++map) add_nodes(map);
        for (int map = 0; map < world_.size(); ++map) add_arcs(map);
        for (const WorldCell start : starts_) {
            const int area = world_.areas(start.map).area_at(start.cell);
            graph_.nodes[parts_[start.map].node_of(area)].start = true;
        }
        graph_.has_start = !starts_.empty();
        return std::move(graph_);
    }

private:
    int area_near(int map, const Areas& areas, CellPos cell) const {
        if (const int area = areas.area_at(cell); area != no_area) return area;
        const auto open = nearest_open(world_.grid(map), cell);
        return open ? areas.area_at(*open) : no_area;
    }

    std::vector<int> areas_landed_in(const Passage& passage, const Areas& areas) const {
        std::vector<int> found;
        found.reserve(passage.several_landings.size());
        for (const CellPos cell : passage.several_landings) found.push_back(areas.area_at(cell));
        std::erase(found, no_area);
        sort_unique(found);
        if (found.empty()) found = {area_near(passage.target->map, areas, *passage.landing)};
        return found;
    }

    /// Those that a passage leads to from one area: a wall may part both a door and its place.
    std::vector<int> areas_led_to(int number, int from_area) const {
        const Passage& passage = world_.passages()[number];
        if (!passage.offset || landing_areas_[number].size() < 2) return landing_areas_[number];
        const Areas& from = world_.areas(passage.map);
        const Areas& to = world_.areas(passage.target->map);
        std::vector<int> found;
        world_.portals(passage.map).cells(*passage.region).for_each_run([&](CellRun run) {
            for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
                if (from.area_at(cell) != from_area) continue;
                for (const CellPos end : world_.ends_of(passage, cell))
                    found.push_back(to.area_at(end));
            }
        });
        sort_unique(found);
        return found.empty() ? landing_areas_[number] : found;
    }

    void survey(int map) {
        MapPart& part = parts_[map];
        const Areas& areas = world_.areas(map);
        for (const CellPos cell : world_.entrances(map)) {
            part.entrances.push_back(areas.area_at(cell));
        }
        if (part.entrances.empty()) part.entrances.push_back(no_area);
        sort_unique(part.entrances);

        part.areas = part.entrances;
        part.areas.push_back(areas.largest());
        for (const WorldCell start : starts_) {
            if (start.map == map) part.areas.push_back(areas.area_at(start.cell));
        }
        for (const int passage : world_.passages_to(map)) {
            auto& landed = landing_areas_[passage];
            landed = areas_landed_in(world_.passages()[passage], areas);
            part.areas.insert(part.areas.end(), landed.begin(), landed.end());
        }
        for (const AreaDrop& drop : areas.drops()) {
            part.areas.insert(part.areas.end(), {drop.from, drop.to});
        }
        sort_unique(part.areas);
        find_exits(map, part);
    }

    /// A wide portal may touch thousands of pockets. Of those that nobody enters, one stands for
    /// all, and only if the portal has nothing better.
    void find_exits(int map, MapPart& part) const {
        const Areas& areas = world_.areas(map);
        const WalkGrid& grid = world_.grid(map);
        const RegionIndex& portals = world_.portals(map);
        std::vector<int> anywhere;
        for (const Passage& passage : world_.passages_from(map)) {
            const auto number = static_cast<int>(&passage - world_.passages().data());
            if (passage.departure && passage.script == nullptr) {
                part.exits.push_back({area_near(map, areas, *passage.departure), number});
            } else if (passage.link && passage.script == nullptr) {
                anywhere.push_back(number);
            } else {
                const auto touched = areas.areas_in(
                    passage.region ? touching_cells(grid, portals.cells(*passage.region))
                                   : runs_of(passage.departures()));
                const std::size_t before = part.exits.size();
                for (const int area : touched) {
                    if (std::binary_search(part.areas.begin(), part.areas.end(), area)) {
                        part.exits.push_back({area, number});
                    }
                }
                if (part.exits.size() == before && !touched.empty()) {
                    part.exits.push_back({touched.front(), number});
                }
            }
        }
        for (const auto exit : part.exits) part.areas.push_back(exit.area);
        sort_unique(part.areas);
        for (const int passage : anywhere) {
            for (const int area : part.areas) part.exits.push_back({area, passage});
        }
        std::sort(part.exits.begin(), part.exits.end());
    }

    void add_nodes(int map) {
        const Areas& areas = world_.areas(map);
        parts_[map].first_node = static_cast<int>(graph_.nodes.size());
        for (const int area : parts_[map].areas) {
            WorldGraph::Node& node = graph_.nodes.emplace_back(WorldGraph::Node{map, area});
            if (area == no_area) continue;
            node.cells = areas.size(area);
            node.cell = areas.first_cell(area);
        }
    }

    void add_arcs(int map) {
        const MapPart& part = parts_[map];
        auto exit = part.exits.begin();
        for (const int area : part.areas) {
            const int node = part.node_of(area);
            if (area != no_area) {
                for (const AreaDrop& drop : world_.areas(map).drops_from(area)) {
                    graph_.arcs.push_back({node, part.node_of(drop.to)});
                }
            }
            for (; exit != part.exits.end() && exit->area == area; ++exit) {
                add_passage(node, exit->passage);
            }
        }
    }

    void add_passage(int node, int passage) {
        const auto& target = world_.passages()[passage].target;
        if (!target) {
            graph_.arcs.push_back({node, std::nullopt, passage});
        } else if (!landing_areas_[passage].empty()) {
            for (const int area : areas_led_to(passage, graph_.nodes[node].area)) {
                graph_.arcs.push_back({node, parts_[target->map].node_of(area), passage});
            }
        } else {
            for (const int entrance : parts_[target->map].entrances) {
                graph_.arcs.push_back({node, parts_[target->map].node_of(entrance), passage});
            }
        }
    }

    const World& world_;
    std::span<const WorldCell> starts_;
    std::vector<MapPart> parts_;
    std::vector<std::vector<int>> landing_areas_;  ///< By passage.
    WorldGraph graph_;
};

/// Sets `flag` on every node that a chain of arcs joins to one that has it.
void spread_flag(WorldGraph& graph, bool WorldGraph::Node::* flag, bool backwards) {
    std::vector<std::vector<int>> next(graph.nodes.size());
    for (const auto& arc : graph.arcs) {
        if (arc.to) next[backwards ? *arc.to : arc.from].push_back(backwards ? arc.from : *arc.to);
    }
    std::vector<int> waiting;
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        if (graph.nodes[node].*flag) waiting.push_back(static_cast<int>(node));
    }
    while (!waiting.empty()) {
        const int node = waiting.back();
        waiting.pop_back();
        for (const int other : next[node]) {
            if (!std::exchange(graph.nodes[other].*flag, true)) waiting.push_back(other);
        }
    }
}

void require_open_start(const World& world, WorldCell start) {
    const WalkGrid& grid = world.grid(start.map);
    if (grid.open(start.cell)) return;
    throw Error(fmt::format("the start {} of {} is {}; {}", to_string(start.cell),
                            world.name(start.map),
                            grid.bounds().contains(start.cell) ? "blocked" : "outside the map",
                            nearest_open_help(grid, start.cell)));
}

}  // namespace

WorldGraph build_graph(const World& world, std::span<const WorldCell> starts) {
    for (const WorldCell start : starts) require_open_start(world, start);
    WorldGraph graph = GraphBuilder(world, starts).build();
    if (!graph.has_start) return graph;

    for (auto& node : graph.nodes) node.reached = node.returns = node.start;
    for (const auto& arc : graph.arcs) {
        if (!arc.to) graph.nodes[arc.from].returns = true;
    }
    spread_flag(graph, &WorldGraph::Node::reached, false);
    spread_flag(graph, &WorldGraph::Node::returns, true);
    return graph;
}

std::vector<int> unreached_maps(const WorldGraph& graph) {
    if (!graph.has_start) return {};
    std::vector<bool> reached(graph.nodes.back().map + 1);
    for (const auto& node : graph.nodes) {
        if (node.reached) reached[node.map] = true;
    }
    std::vector<int> maps(reached.size());
    std::iota(maps.begin(), maps.end(), 0);
    std::erase_if(maps, [&](int map) -> bool { return reached[map]; });
    return maps;
}

std::vector<WorldGraph::Arc> points_of_no_return(const WorldGraph& graph) {
    std::vector<WorldGraph::Arc> arcs;
    for (const auto& arc : graph.arcs) {
        const auto& from = graph.nodes[arc.from];
        if (from.reached && from.returns && arc.to && !graph.nodes[*arc.to].returns) {
            arcs.push_back(arc);
        }
    }
    return arcs;
}

}  // namespace libmap
