#include "libmap/nav/search/subgoal_graph.hpp"

namespace libmap::nav {
namespace {

/// The cells of a word that have a blocked diagonal neighbour, with open cells on both its sides.
std::uint64_t corner_cells(const BitPlane& open, int y, std::size_t i) {
    const BitLine here = open.line(y);
    std::uint64_t found = 0;
    for (const BitLine side : {open.line(y - 1), open.line(y + 1)}) {
        found |= side[i] & ((bits_before(here, i) & ~bits_before(side, i)) |
                            (bits_after(here, i) & ~bits_after(side, i)));
    }
    return here[i] & found;
}

}  // namespace

std::size_t SubgoalGraph::count_nodes(const BitPlane& open) {
    std::size_t count = 0;
    for (int y = 1; y + 1 < open.lines(); ++y) {
        for (std::size_t i = 0; i < open.line(y).size(); ++i)
            count += count_bits(corner_cells(open, y, i));
    }
    return count;
}

SubgoalGraph::SubgoalGraph(const BitPlane& open)
    : open_(open), nodes_(open.length(), open.lines()), row_stops_(nodes_) {
    cells_.reserve(count_nodes(open));
    for (int y = 0; y < open.lines(); ++y) {
        const bool frame = y == 0 || y + 1 == open.lines();
        for (std::size_t i = 0; i < open.line(y).size(); ++i) {
            const std::uint64_t found = frame ? 0 : corner_cells(open, y, i);
            nodes_.line(y)[i] = found;
            row_stops_.line(y)[i] = found | ~open.line(y)[i];
            nodes_before_.push_back(static_cast<Node>(cells_.size()));
            for_each_bit(found,
                         [&](int bit) { cells_.push_back({static_cast<int>(i) * 64 + bit, y}); });
        }
    }
    column_stops_ = row_stops_.transposed();

    first_edges_.reserve(size() + 1);
    edges_.reserve(size() * 6);
    for (const CellPos cell : cells_) {
        first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
        add_edges(cell, edges_);
    }
    first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
}

inline SubgoalGraph::Node SubgoalGraph::node_at(CellPos cell) const {
    const BitLine line = nodes_.line(cell.y);
    return nodes_before_[cell.y * line.size() + (cell.x >> 6)] +
           count_bits(line[cell.x >> 6] << (63 - (cell.x & 63))) - 1;
}

inline int SubgoalGraph::reach(CellPos cell, CellPos way) const {
    if (way.x > 0) return row_stops_.distance_up(cell.x, cell.y);
    if (way.x < 0) return row_stops_.distance_down(cell.x, cell.y);
    if (way.y > 0) return column_stops_.distance_up(cell.y, cell.x);
    return column_stops_.distance_down(cell.y, cell.x);
}

void SubgoalGraph::add_edges(CellPos cell, std::vector<Edge>& edges) const {
    const auto add = [&](CellPos to, int straight, int diagonal) {
        edges.push_back({node_at(to), static_cast<std::uint16_t>(straight),
                         static_cast<std::uint16_t>(diagonal)});
    };
    // Looks along a line that branches off after some diagonal steps. What stopped an earlier,
    // parallel look hides everything from `limit` on. Returns the new limit.
    const auto look = [&](CellPos from, CellPos way, int diagonal, int limit) {
        const int far = reach(from, way);
        if (far >= limit) return limit;
        const CellPos end{from.x + way.x * far, from.y + way.y * far};
        if (is_node(end)) add(end, far, diagonal);
        return far;
    };
    const auto sweep = [&](CellPos way, int row_limit, int column_limit) {
        CellPos at = cell;
        for (int steps = 1; can_step(at, way); ++steps) {
            at = at + way;
            if (is_node(at)) return add(at, 0, steps);
            row_limit = look(at, {way.x, 0}, steps, row_limit);
            column_limit = look(at, {0, way.y}, steps, column_limit);
        }
    };
    constexpr int unlimited = std::numeric_limits<int>::max();
    const int east = look(cell, {1, 0}, 0, unlimited);
    const int west = look(cell, {-1, 0}, 0, unlimited);
    const int south = look(cell, {0, 1}, 0, unlimited);
    const int north = look(cell, {0, -1}, 0, unlimited);
    sweep({1, 1}, east, south);
    sweep({-1, 1}, west, south);
    sweep({1, -1}, east, north);
    sweep({-1, -1}, west, north);
}

void SubgoalGraph::connect(CellPos cell, std::vector<Edge>& edges) const {
    edges.clear();
    if (is_node(cell)) {
        edges.push_back({node_at(cell), 0, 0});
    } else {
        add_edges(cell, edges);
    }
}

bool SubgoalGraph::free_between(CellPos from, CellPos to) const {
    while (from != to) {
        const CellPos way{sign(to.x - from.x), sign(to.y - from.y)};
        if (!can_step(from, way)) return false;
        from = from + way;
    }
    return true;
}

}  // namespace libmap::nav
