#include "libmap/nav/search/subgoal_graph.hpp"

namespace libmap::nav {
namespace {

/// 0 for a diagonal direction like `/`, and 1 for one like `\`.
constexpr int slant_of(CellPos way) { return way.x == way.y ? 1 : 0; }
/// Numbers the diagonal directions.
constexpr int quadrant_of(CellPos way) { return 2 * slant_of(way) + (way.y > 0 ? 1 : 0); }

/// The cells of a word that have a blocked diagonal neighbour, with open cells on both its sides,
/// which a route of that slant can graze.
std::uint64_t corner_cells(const BitPlane& open, int y, std::size_t i, int slant) {
    const BitLine here = open.line(y);
    const BitLine west_side = open.line(slant == 0 ? y - 1 : y + 1);
    const BitLine east_side = open.line(slant == 0 ? y + 1 : y - 1);
    return here[i] & ((west_side[i] & bits_before(here, i) & ~bits_before(west_side, i)) |
                      (east_side[i] & bits_after(here, i) & ~bits_after(east_side, i)));
}

/// Spreads the set bits of `lit` through those of `clear`, towards the low end if `down`.
std::uint64_t spread(std::uint64_t lit, std::uint64_t clear, bool down) {
    for (int far = 1; far < 64 && lit != 0; far *= 2) {
        lit |= clear & (down ? lit >> far : lit << far);
        clear &= down ? clear >> far : clear << far;
    }
    return lit;
}

Edge edge_to(Node node, int straight, int diagonal, Headings headings) {
    const Weight weight = straight * straight_weight + diagonal * diagonal_weight;
    return {node, static_cast<std::int32_t>(weight), headings, reversed(headings)};
}

}  // namespace

std::size_t SubgoalGraph::count_nodes(const BitPlane& open) {
    std::size_t count = 0;
    for (int y = 1; y + 1 < open.lines(); ++y) {
        for (std::size_t i = 0; i < open.line(y).size(); ++i)
            count += count_bits(corner_cells(open, y, i, 0) | corner_cells(open, y, i, 1));
    }
    return count;
}

SubgoalGraph::SubgoalGraph(const BitPlane& open)
    : open_(open), nodes_(open.length(), open.lines()) {
    for (int slant = 0; slant < 2; ++slant) {
        BitPlane rows(open.length(), open.lines());
        for (int y = 0; y < open.lines(); ++y) {
            const bool frame = y == 0 || y + 1 == open.lines();
            for (std::size_t i = 0; i < open.line(y).size(); ++i) {
                const std::uint64_t found = frame ? 0 : corner_cells(open, y, i, slant);
                nodes_.line(y)[i] |= found;
                rows.line(y)[i] = found | ~open.line(y)[i];
            }
        }
        stops_[slant].columns = rows.transposed();
        stops_[slant].rows = std::move(rows);
    }
    for (const auto [x, y] : corners) sights_[quadrant_of({x, y})] = find_sights({x, y});
    number_nodes();
}

SubgoalGraph::Sights SubgoalGraph::find_sights(CellPos way) const {
    const BitPlane& stops = stops_[slant_of(way)].rows;
    BitPlane ends = stops;
    BitPlane rows(open_.length(), open_.lines());
    BitPlane columns = rows;
    const bool east = way.x > 0;
    // Sight spreads from the nodes, against the way of looking.
    for (int row = 1; row + 1 < open_.lines(); ++row) {
        const int y = way.y > 0 ? open_.lines() - 1 - row : row;
        const BitLine here = open_.line(y);
        const auto seen = rows.line(y);
        for (std::size_t n = 0; n < here.size(); ++n) {
            const std::size_t i = east ? here.size() - 1 - n : n;
            const std::uint64_t nodes = stops.line(y)[i] & here[i];
            const std::uint64_t carried = east ? bits_after(seen, i) : bits_before(seen, i);
            seen[i] = spread(nodes | (carried & here[i]), here[i], east);
            columns.line(y)[i] = nodes | (columns.line(y + way.y)[i] & here[i]);
            const std::uint64_t beside = east ? bits_before(here, i) : bits_after(here, i);
            ends.line(y)[i] |= ~beside | ~open_.line(y - way.y)[i];
        }
    }
    return {ends.diagonals(way), rows.diagonals(way), columns.diagonals(way)};
}

inline unsigned SubgoalGraph::nodes_in(int strip, int y) const {
    const unsigned x = strip * strip_width;
    return nodes_.line(y)[x / 64] >> x % 64 & ((1U << strip_width) - 1);
}

void SubgoalGraph::number_nodes() {
    nodes_before_.reserve(ceil_div(open_.length(), strip_width) * open_.lines());
    for (int strip = 0; strip * strip_width < open_.length(); ++strip) {
        for (int y = 0; y < open_.lines(); ++y) {
            nodes_before_.push_back(static_cast<Node>(cells_.size()));
            for_each_bit(nodes_in(strip, y),
                         [&](int bit) { cells_.push_back({strip * strip_width + bit, y}); });
        }
    }
}

inline Node SubgoalGraph::node_at(CellPos cell) const {
    const int strip = static_cast<int>(unsigned(cell.x) / strip_width);
    return nodes_before_[strip * open_.lines() + cell.y] +
           count_bits(nodes_in(strip, cell.y) & ((1U << unsigned(cell.x) % strip_width) - 1));
}

inline int SubgoalGraph::Stops::reach(CellPos cell, CellPos way) const {
    if (way.x > 0) return rows.distance_up(cell.x, cell.y);
    if (way.x < 0) return rows.distance_down(cell.x, cell.y);
    if (way.y > 0) return columns.distance_up(cell.y, cell.x);
    return columns.distance_down(cell.y, cell.x);
}

Headings SubgoalGraph::open_around(Node node) const {
    Headings found = 0;
    for (int i = 0; i < 8; ++i) found |= (open(cells_[node] + compass[i]) ? 1 : 0) << i;
    return found;
}

template <int X, int Y>
void SubgoalGraph::look_straight(CellPos cell, std::vector<Edge>& edges) const {
    constexpr Headings heading = heading_of({X, Y});
    const int far = std::min(stops_[0].reach(cell, {X, Y}), stops_[1].reach(cell, {X, Y}));
    const CellPos end{cell.x + X * far, cell.y + Y * far};
    if (open(end)) edges.push_back(edge_to(node_at(end), far, 0, heading));
}

template <int X, int Y, bool Rows>
void SubgoalGraph::branch_off(CellPos cell, BitLine seen, int start, int length,
                              std::vector<Edge>& edges) const {
    constexpr CellPos along{Rows ? X : 0, Rows ? 0 : Y};
    constexpr Headings headings = heading_of({X, Y}) | heading_of(along);
    const Stops& stops = stops_[slant_of({X, Y})];
    const BitPlane& plane = Rows ? stops.rows : stops.columns;
    const auto index_of = [&](CellPos at) {
        return Rows ? plane.index_of(at.x, at.y) : plane.index_of(at.y, at.x);
    };
    const std::ptrdiff_t first = index_of(cell);
    const std::ptrdiff_t step = index_of({X, Y}) - index_of({});
    const auto reach_after = [&](int steps) {
        const std::size_t index = first + steps * step;
        return along.x + along.y > 0 ? plane.distance_up(index) : plane.distance_down(index);
    };
    // What stopped an earlier, parallel look hides everything from `limit` on. The looks that meet
    // a wall can be left out, since the node at its corner hides as much.
    int limit = reach_after(0);
    if (limit == 1) return;
    for_each_bit(seen, start + 1, start + length, [&](int bit) {
        const int steps = bit - start;
        const int far = reach_after(steps);
        if (far >= limit) return;
        limit = far;
        const Node node =
            node_at({cell.x + X * steps + along.x * far, cell.y + Y * steps + along.y * far});
        edges.push_back(edge_to(node, far, steps, headings));
    });
}

template <int X, int Y>
void SubgoalGraph::sweep(CellPos cell, std::vector<Edge>& edges) const {
    constexpr CellPos way{X, Y};
    constexpr Headings diagonal = heading_of(way);
    const Sights& sights = sights_[quadrant_of(way)];
    const CellPos start = open_.on_diagonals(cell, way);
    const int length = sights.ends.distance_up(start.x, start.y);
    const CellPos end{cell.x + X * length, cell.y + Y * length};
    if (open(end) && open({end.x - X, end.y}) && open({end.x, end.y - Y}))
        edges.push_back(edge_to(node_at(end), 0, length, diagonal));
    if (length == 1) return;
    branch_off<X, Y, true>(cell, sights.rows.line(start.y), start.x, length, edges);
    branch_off<X, Y, false>(cell, sights.columns.line(start.y), start.x, length, edges);
}

[[gnu::flatten]] void SubgoalGraph::add_onward_edges(Node node, std::vector<Edge>& edges) const {
    const CellPos cell = cells_[node];
    look_straight<1, 0>(cell, edges);
    look_straight<0, 1>(cell, edges);
    if (stops_[0].rows.at(cell.x, cell.y)) sweep<-1, 1>(cell, edges);
    if (stops_[1].rows.at(cell.x, cell.y)) sweep<1, 1>(cell, edges);
}

[[gnu::flatten]] void SubgoalGraph::connect(CellPos cell, std::vector<Edge>& edges) const {
    edges.clear();
    if (nodes_.at(cell.x, cell.y)) edges.push_back(edge_to(node_at(cell), 0, 0, 0));
    look_straight<1, 0>(cell, edges);
    look_straight<0, 1>(cell, edges);
    look_straight<-1, 0>(cell, edges);
    look_straight<0, -1>(cell, edges);
    sweep<1, 1>(cell, edges);
    sweep<-1, 1>(cell, edges);
    sweep<1, -1>(cell, edges);
    sweep<-1, -1>(cell, edges);
}

bool SubgoalGraph::free_between(CellPos from, CellPos to) const {
    const CellPos way{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    const CellPos bend = end_of_diagonal(from, to);
    const CellPos start = open_.on_diagonals(from, way);
    if (sights_[quadrant_of(way)].ends.distance_up(start.x, start.y) <= std::abs(bend.x - from.x))
        return false;
    const CellPos rest = to - bend;
    return stops_[slant_of(way)].reach(bend, rest) > std::abs(rest.x + rest.y);
}

}  // namespace libmap::nav
