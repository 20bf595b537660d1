#include "libmap/nav/search/landmarks.hpp"

#include "libmap/core/parallel.hpp"
#include "libmap/nav/search/graph_distances.hpp"

namespace libmap::nav {
namespace {

/// Places on the rim of a box, in quarters of its sides; each prefix is spread evenly.
constexpr std::array<CellPos, Landmarks::most> rim_places{{{0, 0},
                                                           {4, 0},
                                                           {4, 4},
                                                           {0, 4},
                                                           {2, 0},
                                                           {4, 2},
                                                           {2, 4},
                                                           {0, 2},
                                                           {1, 0},
                                                           {4, 1},
                                                           {3, 4},
                                                           {0, 3},
                                                           {3, 0},
                                                           {4, 3},
                                                           {1, 4},
                                                           {0, 1}}};

/// The graph's nodes by area.
class NodeAreas {
public:
    NodeAreas(const SubgoalGraph& graph, const std::function<int(CellPos)>& area_of)
        : graph_(graph), areas_(graph.size()) {
        for (SubgoalGraph::Node node = 0; node < graph.size(); ++node) {
            const CellPos cell = graph.cell_of(node);
            const std::size_t area = areas_[node] = area_of(cell);
            if (area >= boxes_.size()) boxes_.resize(area + 1);
            boxes_[area] = unite(boxes_[area], {cell.x, cell.y, 1, 1});
        }
    }

    /// For each area that has nodes, the one nearest to a place on the rim of its box.
    std::vector<SubgoalGraph::Node> nearest_to(CellPos place) const {
        std::vector<std::pair<int, SubgoalGraph::Node>> best(boxes_.size(),
                                                             {std::numeric_limits<int>::max(), 0});
        for (SubgoalGraph::Node node = 0; node < graph_.size(); ++node) {
            const CellRect box = boxes_[areas_[node]];
            const CellPos offset = graph_.cell_of(node) - box.corner() -
                                   CellPos{box.width * place.x / 4, box.height * place.y / 4};
            const int squared = offset.x * offset.x + offset.y * offset.y;
            if (squared < best[areas_[node]].first) best[areas_[node]] = {squared, node};
        }
        std::vector<SubgoalGraph::Node> nodes;
        for (std::size_t area = 0; area < best.size(); ++area) {
            if (!boxes_[area].empty()) nodes.push_back(best[area].second);
        }
        return nodes;
    }

private:
    const SubgoalGraph& graph_;
    std::vector<int> areas_;
    std::vector<CellRect> boxes_;
};

}  // namespace

Landmarks::Landmarks(const SubgoalGraph& graph, const std::function<int(CellPos)>& area_of,
                     int count, int threads)
    : distances_(graph.size()) {
    struct Worker {
        std::vector<Cost> costs;
        BucketQueue<SubgoalGraph::Node> queue;
    };
    std::vector<Worker> workers(threads);
    const NodeAreas areas(graph, area_of);
    const auto measure = [&](std::size_t landmark, Worker& worker) {
        worker.costs.resize(graph.size());
        graph_distances(graph, areas.nearest_to(rim_places[landmark]), worker.costs, worker.queue);
    };
    const auto store = [&](std::size_t landmark, const Worker& worker) {
        const double per_cost = 1.0 / static_cast<double>(unit_);
        for (std::size_t node = 0; node < graph.size(); ++node) {
            distances_[node].units[landmark] =
                static_cast<std::int16_t>(static_cast<double>(worker.costs[node]) * per_cost);
        }
    };

    // No two nodes are further apart than twice the greatest distance from the first landmark.
    measure(0, workers[0]);
    const Cost farthest = *std::max_element(workers[0].costs.begin(), workers[0].costs.end());
    unit_ = (2 * farthest + graph.edge_bound()) / 32'000;
    store(0, workers[0]);
    parallel_for(count - 1, threads, [&](std::size_t index, int worker) {
        measure(index + 1, workers[worker]);
        store(index + 1, workers[worker]);
    });
}

Landmarks::Distances Landmarks::distances_of(std::span<const SubgoalGraph::Edge> edges) const {
    Distances nearest;
    nearest.units.fill(std::numeric_limits<std::int16_t>::max());
    for (const auto edge : edges) {
        const auto further = static_cast<std::int16_t>(edge.cost() / unit_);
        for (int i = 0; i < most; ++i) {
            const auto units = static_cast<std::int16_t>(distances_[edge.to].units[i] + further);
            nearest.units[i] = std::min(nearest.units[i], units);
        }
    }
    return nearest;
}

}  // namespace libmap::nav
