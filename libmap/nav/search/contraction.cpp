#include "libmap/nav/search/contraction.hpp"

#include <numeric>
#include <utility>

namespace libmap::nav {
namespace {

/// An edge, and the node that it cuts out.
struct Link : Edge {
    Node middle = no_node;
};

/// Each node's links to the nodes that are still in the graph, in one block of memory.
class LinkLists {
public:
    explicit LinkLists(const SubgoalGraph& subgoals) : lists_(subgoals.size()) {
        std::vector<Edge> onward;
        std::vector<std::uint32_t> ends(lists_.size());
        onward.reserve(4 * lists_.size());
        for (Node node = 0; node < lists_.size(); ++node) {
            const std::size_t before = onward.size();
            subgoals.add_onward_edges(node, onward);
            ends[node] = static_cast<std::uint32_t>(onward.size());
            lists_[node].room = static_cast<std::uint32_t>(onward.size() - before);
        }
        for (const Edge& edge : onward) ++lists_[edge.to].room;
        links_.reserve(6 * onward.size());
        for (List& list : lists_) list.first = claim(list.room);
        for (Node node = 0, next = 0; node < lists_.size(); ++node) {
            for (; next < ends[node]; ++next) add(node, {onward[next]});
        }
    }

    /// How many there are between nodes that are in the graph, counted from both ends.
    std::size_t count() const { return count_; }

    /// Valid until the next call of `add`.
    std::span<const Link> of(Node node) const {
        return {links_.data() + lists_[node].first, lists_[node].count};
    }

    /// Adds a link and its reverse.
    void add(Node from, const Link& link) {
        append(from, link);
        append(link.to, reverse_of(from, link));
        count_ += 2;
    }

    /// Puts a link and its reverse in the place of those between the same nodes.
    void replace(Node from, const Link& link) {
        find(from, link.to) = link;
        find(link.to, from) = reverse_of(from, link);
    }

    /// Removes the links to a node. It keeps its own.
    void cut_off(Node node) {
        for (const Link& link : of(node)) {
            find(link.to, node) = of(link.to).back();
            --lists_[link.to].count;
            count_ -= 2;
        }
    }

private:
    struct List {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t room = 0;
    };

    static Link reverse_of(Node from, const Link& link) {
        return {{from, link.weight, link.returning, link.leaving}, link.middle};
    }

    Link& find(Node from, Node to) {
        Link* link = &links_[lists_[from].first];
        while (link->to != to) ++link;
        return *link;
    }

    std::uint32_t claim(std::uint32_t room) {
        links_.resize(links_.size() + room);
        return static_cast<std::uint32_t>(links_.size() - room);
    }

    void append(Node node, const Link& link) {
        List& list = lists_[node];
        if (list.count == list.room) {
            list.room = 2 * list.room + 2;
            const std::uint32_t first = claim(list.room);
            std::copy_n(&links_[list.first], list.count, &links_[first]);
            list.first = first;
        }
        links_[list.first + list.count++] = link;
    }

    std::vector<List> lists_;
    std::vector<Link> links_;
    std::size_t count_ = 0;
};

class Contraction {
public:
    explicit Contraction(const SubgoalGraph& subgoals)
        : subgoals_(subgoals),
          links_(subgoals),
          states_(subgoals.size()),
          weights_from_(subgoals.size(), not_linked),
          left_(subgoals.size()) {
        std::iota(left_.begin(), left_.end(), 0);
        for (const Node node : left_) {
            states_[node].open = subgoals.open_around(node);
            for (const Link& link : links_.of(node)) keep_if_heavy(node, link);
        }
    }

    std::size_t links_left() const { return links_.count(); }

    /// Whether there is no node left that could be taken out.
    bool done() const { return done_; }

    /// Takes out some of the least important nodes, no two of them neighbours. Returns about how
    /// many links it looked at.
    std::size_t take_out_some() {
        work_ = 0;
        ++round_;
        done_ = true;
        std::size_t kept = 0;
        for (const Node node : left_) {
            const State& state = states_[node];
            done_ = done_ && state.must_stay;
            // Few links make few shortcuts, and the depth keeps climbs short. To count the
            // shortcuts themselves took more time than it saved on the Moving AI maps.
            const std::size_t importance = links_.of(node).size() + state.depth;
            if (importance <= most_important_ && state.changed_in != round_ && !state.must_stay) {
                take_out(node);
            } else {
                left_[kept++] = node;
            }
        }
        if (left_.size() - kept <= kept / 12) most_important_ += 1 + most_important_ / 16;
        left_.resize(kept);
        return work_;
    }

    Hierarchy hierarchy() const {
        std::vector<Node> order = left_;
        order.insert(order.end(), taken_out_.rbegin(), taken_out_.rend());
        Hierarchy result;
        result.core_size = static_cast<Node>(left_.size());
        result.numbers.resize(order.size());
        std::size_t edges = 0;
        for (Node number = 0; number < order.size(); ++number) {
            result.numbers[order[number]] = number;
            edges += links_.of(order[number]).size();
        }
        Graph& graph = result.graph;
        graph.cells.reserve(order.size());
        graph.first_edges.reserve(order.size() + 1);
        graph.edges.reserve(edges);
        result.middles.reserve(edges);
        for (const Node node : order) {
            Headings dead_ends = 0xFF;
            for (const Link& link : links_.of(node)) {
                dead_ends &= needless_turns(link.leaving, states_[node].open);
                graph.edges.emplace_back(link).to = result.numbers[link.to];
                graph.edge_bound = std::max<Weight>(graph.edge_bound, link.weight);
                result.middles.push_back(link.middle == no_node ? no_node
                                                                : result.numbers[link.middle]);
            }
            graph.cells.push_back(subgoals_.cell_of(node));
            graph.dead_ends.push_back(dead_ends);
            graph.open.push_back(states_[node].open);
            graph.first_edges.push_back(static_cast<std::uint32_t>(graph.edges.size()));
        }
        return result;
    }

private:
    static constexpr std::uint32_t not_linked = std::numeric_limits<std::int32_t>::max();
    /// Two links of this weight would overflow a shortcut, so their nodes stay in the core.
    static constexpr std::int32_t heavy = 1 << 30;

    struct State {
        std::uint32_t changed_in = 0;  ///< The last round that took out a neighbour.
        std::uint16_t depth = 0;       ///< Of the longest climb to it.
        Headings open = 0;
        bool must_stay = false;
    };

    void keep_if_heavy(Node from, const Link& link) {
        if (link.weight >= heavy) states_[from].must_stay = states_[link.to].must_stay = true;
    }

    void take_out(Node node) {
        links_.cut_off(node);
        around_.assign(links_.of(node).begin(), links_.of(node).end());
        work_ += around_.size() * (around_.size() + 16);
        for (std::size_t i = 0; i < around_.size(); ++i) {
            const Link& in = around_[i];
            State& neighbour = states_[in.to];
            neighbour.changed_in = round_;
            neighbour.depth = std::max<std::uint16_t>(neighbour.depth, states_[node].depth + 1);
            const Headings needless = needless_turns(in.leaving, states_[node].open);
            onward_.clear();
            for (std::size_t j = 0; j < i; ++j) {
                if ((around_[j].leaving & needless) == 0) onward_.push_back(&around_[j]);
            }
            if (!onward_.empty()) add_shortcuts(node, in);
        }
        taken_out_.push_back(node);
    }

    /// Joins the neighbour that `in` leads to with those of `onward_`, unless one or two other
    /// links do as well. A longer detour is not looked for: a needless shortcut does no harm.
    void add_shortcuts(Node middle, const Link& in) {
        for (const Link& link : links_.of(in.to)) weights_from_[link.to] = link.weight;
        work_ += 2 * links_.of(in.to).size();
        for (const Link* out : onward_) {
            const std::int32_t weight = in.weight + out->weight;
            std::uint32_t& known = weights_from_[out->to];
            if (std::cmp_less_equal(known, weight)) continue;
            std::uint32_t detour = not_linked;
            for (const Link& last : links_.of(out->to))
                detour = std::min(detour, weights_from_[last.to] + last.weight);
            work_ += links_.of(out->to).size();
            if (std::cmp_less_equal(detour, weight)) continue;
            const Link shortcut{{out->to, weight, in.returning, out->returning}, middle};
            if (known == not_linked) {
                links_.add(in.to, shortcut);
            } else {
                links_.replace(in.to, shortcut);
            }
            keep_if_heavy(in.to, shortcut);
            known = weight;
        }
        for (const Link& link : links_.of(in.to)) weights_from_[link.to] = not_linked;
    }

    const SubgoalGraph& subgoals_;
    LinkLists links_;
    std::vector<State> states_;
    std::vector<std::uint32_t> weights_from_;  ///< Of the links of one node, by where they lead.
    std::vector<Node> left_;
    std::vector<Node> taken_out_;
    std::uint32_t round_ = 0;
    std::size_t most_important_ = 2;  ///< Of the nodes that a round takes out.
    std::size_t work_ = 0;
    bool done_ = false;
    // Working memory.
    std::vector<Link> around_;
    std::vector<const Link*> onward_;
};

}  // namespace

Hierarchy contract(const SubgoalGraph& subgoals, std::size_t searches) {
    // A link that stays in the core costs each search a little, and the landmarks as much as 400
    // searches. A round goes on paying while it removes links, which ends early on maps of
    // scattered obstacles. The last rounds remove few but are cheap, and they earn the table: they
    // are allowed some work for each search. Tuned on the Moving AI game maps, cities, rooms and
    // noise.
    const auto many = static_cast<double>(searches);
    const double work_per_link = (many + 400) / 6;
    const double allowance = std::min(200 * many, 1e6);

    Contraction contraction(subgoals);
    while (!contraction.done()) {
        const auto links = static_cast<double>(contraction.links_left());
        const auto work = static_cast<double>(contraction.take_out_some());
        const double removed = links - static_cast<double>(contraction.links_left());
        if (work > std::max(removed, 0.0) * work_per_link + allowance) break;
    }
    return contraction.hierarchy();
}

}  // namespace libmap::nav
