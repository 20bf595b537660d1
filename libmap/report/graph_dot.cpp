#include <fmt/core.h>

#include <map>
#include <tuple>

#include "libmap/core/text.hpp"
#include "libmap/report/graph.hpp"

namespace libmap {
namespace {

/// Graphviz reads backslash escapes and HTML entities in a quoted label.
std::string dot_text(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += c;
        if (c == '&') escaped += "amp;";
    }
    return escaped;
}

std::string dot_node(std::size_t number, const WorldGraph& graph, const std::string& title) {
    const auto& node = graph.nodes[number];
    std::string_view colour = "white";
    if (graph.has_start && !node.reached) colour = "gray85";
    if (node.reached && !node.returns) colour = "orange";
    if (node.start) colour = "palegreen";
    return fmt::format("n{} [label=\"{}\\n{}\", fillcolor={}];\n", number, title,
                       counted(node.cells, "cell"), colour);
}

std::string dot_nodes(const World& world, const WorldGraph& graph) {
    std::string out;
    for (std::size_t first = 0, end = 0; first < graph.nodes.size(); first = end) {
        const int map = graph.nodes[first].map;
        while (end < graph.nodes.size() && graph.nodes[end].map == map) ++end;
        const std::string name = dot_text(world.name(map));
        if (end - first == 1) {
            out += "  " + dot_node(first, graph, name);
            continue;
        }
        out += fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", map, name);
        for (std::size_t i = first; i < end; ++i) {
            out += "    " + dot_node(i, graph, "at " + to_string(graph.nodes[i].cell));
        }
        out += "  }\n";
    }
    return out;
}

std::string_view dot_style(const Passage* passage) {
    if (passage == nullptr) return "style=dotted";
    if (passage->target && passage->arrival != Arrival::open) return "color=red";
    if (passage->crosses_edge()) return "style=bold";
    return passage->link ? "style=dashed" : "style=solid";
}

}  // namespace

std::string graph_as_dot(const World& world, const WorldGraph& graph) {
    std::string out =
        "digraph world {\n  rankdir=LR;\n  fontname=\"sans-serif\";\n"
        "  node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\"];\n" +
        dot_nodes(world, graph);

    // Maps that the world lacks are numbered on from its own nodes.
    std::map<std::string, std::size_t> foreign;
    std::map<std::tuple<int, std::size_t, std::string_view>, int> arrows;
    for (const auto& arc : graph.arcs) {
        const Passage* passage = arc.passage ? &world.passages()[*arc.passage] : nullptr;
        std::size_t to = arc.to.value_or(0);
        if (!arc.to) {
            const auto [entry, is_new] = foreign.try_emplace(
                std::string(world.target_name(*passage)), graph.nodes.size() + foreign.size());
            to = entry->second;
            if (is_new) {
                out += fmt::format("  n{} [label=\"{}?\", style=\"rounded,dashed\", color=red];\n",
                                   to, dot_text(entry->first));
            }
        }
        ++arrows[{arc.from, to, dot_style(passage)}];
    }
    for (const auto& [arrow, count] : arrows) {
        const auto [from, to, style] = arrow;
        out += fmt::format("  n{} -> n{} [{}{}];\n", from, to, style,
                           count > 1 ? fmt::format(", label={}", count) : "");
    }
    return out + "}\n";
}

}  // namespace libmap
