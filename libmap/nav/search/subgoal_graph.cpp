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

/// The cells from which a look along the line, towards its end if `forward`, meets a node first.
BitPlane sees_node(const BitPlane& nodes, const BitPlane& stops, bool forward) {
    BitPlane sees(nodes.length(), nodes.lines());
    for (int y = 0; y < nodes.lines(); ++y) {
        const auto line = sees.line(y);
        for (std::size_t n = 0; n < line.size(); ++n) {
            const std::size_t i = forward ? line.size() - 1 - n : n;
            std::uint64_t clear = ~stops.line(y)[i];
            const std::uint64_t carried = forward ? bits_after(line, i) : bits_before(line, i);
            std::uint64_t lit = nodes.line(y)[i] | (carried & clear);
            for (int far = 1; far < 64; far *= 2) {
                lit |= clear & (forward ? lit >> far : lit << far);
                clear &= forward ? clear >> far : clear << far;
            }
            line[i] = lit;
        }
    }
    return sees;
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
    for (int y = 0; y < open.lines(); ++y) {
        const bool frame = y == 0 || y + 1 == open.lines();
        for (std::size_t i = 0; i < open.line(y).size(); ++i) {
            nodes_.line(y)[i] = frame ? 0 : corner_cells(open, y, i);
            row_stops_.line(y)[i] = nodes_.line(y)[i] | ~open.line(y)[i];
        }
    }
    column_stops_ = row_stops_.transposed();
    number_nodes();
    find_sights();

    first_edges_.reserve(size() + 1);
    edges_.reserve(size() * 5);
    for (const CellPos cell : cells_) {
        first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
        add_edges(cell, edges_, [](CellPos, int) { return false; });
    }
    first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
}

inline unsigned SubgoalGraph::nodes_in(int strip, int y) const {
    const unsigned x = strip * strip_width;
    return nodes_.line(y)[x / 64] >> x % 64 & ((1U << strip_width) - 1);
}

void SubgoalGraph::number_nodes() {
    cells_.reserve(count_nodes(open_));
    for (int strip = 0; strip * strip_width < open_.length(); ++strip) {
        for (int y = 0; y < open_.lines(); ++y) {
            nodes_before_.push_back(static_cast<Node>(cells_.size()));
            for_each_bit(nodes_in(strip, y),
                         [&](int bit) { cells_.push_back({strip * strip_width + bit, y}); });
        }
    }
}

void SubgoalGraph::find_sights() {
    const BitPlane node_columns = nodes_.transposed();
    const std::array along_rows{sees_node(nodes_, row_stops_, false),
                                sees_node(nodes_, row_stops_, true)};
    const std::array along_columns{sees_node(node_columns, column_stops_, false).transposed(),
                                   sees_node(node_columns, column_stops_, true).transposed()};
    for (std::size_t diagonal = 0; diagonal < corners.size(); ++diagonal) {
        const LatticePos way = corners[diagonal];
        BitPlane& sights = sights_[diagonal] = row_stops_;
        for (int y = 1; y + 1 < open_.lines(); ++y) {
            const BitLine here = open_.line(y);
            for (std::size_t i = 0; i < here.size(); ++i) {
                const std::uint64_t beside = way.x > 0 ? bits_before(here, i) : bits_after(here, i);
                sights.line(y)[i] |= ~beside | ~open_.line(y - way.y)[i] |
                                     along_rows[way.x > 0].line(y)[i] |
                                     along_columns[way.y > 0].line(y)[i];
            }
        }
    }
}

inline SubgoalGraph::Node SubgoalGraph::node_at(CellPos cell) const {
    const int strip = cell.x / strip_width;
    return nodes_before_[strip * open_.lines() + cell.y] +
           count_bits(nodes_in(strip, cell.y) & ((1U << cell.x % strip_width) - 1));
}

inline int SubgoalGraph::reach(CellPos cell, CellPos way) const {
    if (way.x > 0) return row_stops_.distance_up(cell.x, cell.y);
    if (way.x < 0) return row_stops_.distance_down(cell.x, cell.y);
    if (way.y > 0) return column_stops_.distance_up(cell.y, cell.x);
    return column_stops_.distance_down(cell.y, cell.x);
}

template <class Skip>
void SubgoalGraph::add_edges(CellPos cell, std::vector<Edge>& edges, const Skip& skip) const {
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
    constexpr int unlimited = std::numeric_limits<int>::max();
    const int east = look(cell, {1, 0}, 0, unlimited);
    const int west = look(cell, {-1, 0}, 0, unlimited);
    const int south = look(cell, {0, 1}, 0, unlimited);
    const int north = look(cell, {0, -1}, 0, unlimited);
    for (int diagonal = 0; diagonal < 4; ++diagonal) {
        const CellPos way{corners[diagonal].x, corners[diagonal].y};
        int row_limit = way.x > 0 ? east : west;
        int column_limit = way.y > 0 ? south : north;
        CellPos at = cell + way;
        for (int steps = 1;; ++steps, at = at + way) {
            if (skip(at, diagonal)) continue;
            if (!can_step(at - way, way)) break;
            if (is_node(at)) {
                add(at, 0, steps);
                break;
            }
            row_limit = look(at, {way.x, 0}, steps, row_limit);
            column_limit = look(at, {0, way.y}, steps, column_limit);
        }
    }
}

void SubgoalGraph::connect(CellPos cell, std::vector<Edge>& edges) const {
    edges.clear();
    if (is_node(cell)) {
        edges.push_back({node_at(cell), 0, 0});
    } else {
        add_edges(cell, edges,
                  [&](CellPos at, int diagonal) { return !sights_[diagonal].at(at.x, at.y); });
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
