#include "libmap/nav/search/landmarks.hpp"

#include "libmap/core/parallel.hpp"
#include "libmap/nav/search/bucket_queue.hpp"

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

/// Sets `weights`, which has an element for each node of the core, to the distance from the nearest
/// of `sources`. `queue` is working memory.
void core_distances(const Graph& graph, std::span<const Node> sources, std::span<Weight> weights,
                    BucketQueue<Node>& queue) {
    std::fill(weights.begin(), weights.end(), no_weight);
    // No edge is shorter than a bucket is wide, so the order within a bucket does not matter.
    queue.start(0, graph.edge_bound, step_bits);
    for (const Node source : sources) {
        weights[source] = 0;
        queue.push(0, source);
    }
    while (!queue.empty()) {
        const Node node = queue.pop();
        const Weight here = weights[node];
        if (here < queue.floor()) continue;
        for (const Edge edge : graph.edges_of(node)) {
            const Weight weight = here + edge.weight;
            if (weight >= weights[edge.to]) continue;
            if (weight >> step_bits != weights[edge.to] >> step_bits) queue.push(weight, edge.to);
            weights[edge.to] = weight;
        }
    }
}

/// The core's nodes by connected part.
class CoreParts {
public:
    explicit CoreParts(const Hierarchy& hierarchy)
        : graph_(hierarchy.graph), parts_(hierarchy.core_size, no_node) {
        std::vector<Node> waiting;
        const auto join = [&](Node node) {
            if (parts_[node] != no_node) return;
            parts_[node] = static_cast<Node>(boxes_.size() - 1);
            boxes_.back() =
                unite(boxes_.back(), {graph_.cells[node].x, graph_.cells[node].y, 1, 1});
            waiting.push_back(node);
        };
        for (Node first = 0; first < parts_.size(); ++first) {
            if (parts_[first] != no_node) continue;
            boxes_.emplace_back();
            for (join(first); !waiting.empty();) {
                const Node node = waiting.back();
                waiting.pop_back();
                for (const Edge edge : graph_.edges_of(node)) join(edge.to);
            }
        }
    }

    /// For each part, the node nearest to a place on the rim of its box.
    std::vector<Node> nearest_to(CellPos place) const {
        std::vector<std::pair<int, Node>> best(boxes_.size(), {std::numeric_limits<int>::max(), 0});
        for (Node node = 0; node < parts_.size(); ++node) {
            const CellRect box = boxes_[parts_[node]];
            const CellPos offset = graph_.cells[node] - box.corner() -
                                   CellPos{box.width * place.x / 4, box.height * place.y / 4};
            const int squared = offset.x * offset.x + offset.y * offset.y;
            if (squared < best[parts_[node]].first) best[parts_[node]] = {squared, node};
        }
        std::vector<Node> nodes;
        nodes.reserve(best.size());
        for (const auto& nearest : best) nodes.push_back(nearest.second);
        return nodes;
    }

private:
    const Graph& graph_;
    std::vector<Node> parts_;
    std::vector<CellRect> boxes_;
};

}  // namespace

Landmarks::Landmarks(const Hierarchy& hierarchy, int count, int threads)
    : distances_(hierarchy.core_size) {
    const Graph& graph = hierarchy.graph;
    struct Worker {
        std::vector<Weight> weights;
        BucketQueue<Node> queue;
    };
    std::vector<Worker> workers(threads);
    const CoreParts parts(hierarchy);
    const auto measure = [&](std::size_t landmark, Worker& worker) {
        worker.weights.resize(distances_.size());
        core_distances(graph, parts.nearest_to(rim_places[landmark]), worker.weights, worker.queue);
    };
    const auto store = [&](std::size_t landmark, const Worker& worker) {
        const double per_weight = 1.0 / static_cast<double>(unit_);
        for (std::size_t node = 0; node < distances_.size(); ++node) {
            distances_[node].units[landmark] =
                static_cast<std::int16_t>(static_cast<double>(worker.weights[node]) * per_weight);
        }
    };

    // No two nodes are further apart than twice the greatest distance from the first landmark.
    measure(0, workers[0]);
    const Weight farthest = *std::max_element(workers[0].weights.begin(), workers[0].weights.end());
    unit_ = 2 * farthest / 30'000 + 1;
    store(0, workers[0]);
    parallel_for(count - 1, threads, [&](std::size_t index, int worker) {
        measure(index + 1, workers[worker]);
        store(index + 1, workers[worker]);
    });
}

Landmarks::Goal Landmarks::goal_of(std::span<const Reached> arrivals) const {
    // Holding a value to 15 bits can only weaken a bound.
    constexpr std::int16_t greatest = std::numeric_limits<std::int16_t>::max();
    Goal goal;
    goal.nearest.units.fill(greatest);
    for (const auto [node, weight] : arrivals) {
        const auto further = static_cast<int>(std::min<Weight>(weight / unit_, greatest));
        for (int i = 0; i < most; ++i) {
            const int there = distances_[node].units[i];
            std::int16_t& nearest = goal.nearest.units[i];
            std::int16_t& farthest = goal.farthest.units[i];
            nearest = static_cast<std::int16_t>(std::min<int>(nearest, there + further));
            farthest = static_cast<std::int16_t>(std::max<int>(farthest, there - further));
        }
    }
    return goal;
}

}  // namespace libmap::nav
