#include <nlohmann/json.hpp>

#include "libmap/report/graph.hpp"

namespace libmap {
namespace {

using GraphJson = nlohmann::ordered_json;

GraphJson graph_cell(std::optional<CellPos> cell) {
    return cell ? GraphJson::array({cell->x, cell->y}) : GraphJson();
}

std::string_view arrival_name(Arrival arrival) {
    switch (arrival) {
        case Arrival::open:
            return "open";
        case Arrival::blocked:
            return "blocked";
        case Arrival::outside:
            return "outside";
        case Arrival::no_cell:
            return "no-cell";
        case Arrival::unread_map:
            return "unread-map";
        case Arrival::unknown_map:
            return "unknown-map";
        case Arrival::unknown_place:
        case Arrival::unknown_side:
            return "unknown-place";
    }
    return {};
}

GraphJson graph_node(const World& world, const WorldGraph& graph, const WorldGraph::Node& node) {
    GraphJson json;
    json["id"] = &node - graph.nodes.data();
    json["map"] = world.name(node.map);
    json["file"] = utf8(world.scene(node.map).file);
    json["cell"] = graph_cell(node.cells > 0 ? std::optional(node.cell) : std::nullopt);
    json["cells"] = node.cells;
    if (graph.has_start) {
        json["start"] = node.start;
        json["reached"] = node.reached;
        json["returns"] = node.returns;
    }
    return json;
}

GraphJson graph_arc(const World& world, const WorldGraph::Arc& arc) {
    GraphJson json;
    json["from"] = arc.from;
    json["to"] = arc.to ? GraphJson(*arc.to) : GraphJson();
    json["kind"] = "drop";
    if (!arc.passage) return json;
    const Passage& passage = world.passages()[*arc.passage];
    json["kind"] = passage.link ? "link" : passage.crosses_edge() ? "edge" : "portal";
    if (passage.region) {
        const Region& portal = world.scene(passage.map).regions[*passage.region];
        json["object"] = portal.object;
        json["name"] = portal.name;
        if (!portal.target.place.empty()) json["place"] = portal.target.place;
        if (portal.conditional) json["conditional"] = true;
    }
    json["target"] = world.target_name(passage);
    json["landing"] = graph_cell(passage.landing);
    for (const CellPos cell : passage.several_landings)
        json["landings"].push_back(graph_cell(cell));
    json["arrival"] = arrival_name(passage.arrival);
    return json;
}

/// A list with one entry to a line, which is easy to read and to compare.
template <class Items, class Convert>
std::string graph_list(const Items& items, const Convert& convert) {
    std::string out = "[";
    for (const auto& item : items) {
        out += &item == items.data() ? "\n  " : ",\n  ";
        out += convert(item).dump(-1, ' ', false, GraphJson::error_handler_t::replace);
    }
    return out + "\n]";
}

}  // namespace

std::string graph_as_json(const World& world, const WorldGraph& graph) {
    const auto node = [&](const auto& item) { return graph_node(world, graph, item); };
    const auto arc = [&](const auto& item) { return graph_arc(world, item); };
    return "{\"nodes\": " + graph_list(graph.nodes, node) +
           ", \"arcs\": " + graph_list(graph.arcs, arc) + "}\n";
}

}  // namespace libmap
