#include "libmap/world/edges.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "libmap/scene/conventions.hpp"

namespace libmap {
namespace {

bool runs_down(std::uint8_t edge) { return edge == side::left || edge == side::right; }

/// How a map's cells lie in its world, along one of its edges.
struct EdgeRuler {
    EdgeRuler(const Scene& scene, std::uint8_t edge)
        : origin(runs_down(edge) ? scene.position->y : scene.position->x),
          cell((runs_down(edge) ? scene.projection.tile.height : scene.projection.tile.width) /
               static_cast<double>(scene.projection.cells_per_tile)) {}

    double start_of(double index) const { return origin + index * cell; }
    int index_at(double pixel) const {
        return static_cast<int>(std::floor((pixel - origin) / cell));
    }
    /// The first cell whose centre is not before `pixel`.
    int first_from(double pixel) const {
        return static_cast<int>(std::ceil((pixel - origin) / cell - 0.5));
    }

    double origin;
    double cell;  ///< Pixels.
};

/// The cell on which an agent of this size stands at an edge, so far along it.
CellPos at_edge(CellRect map, std::uint8_t edge, int along, int size) {
    if (runs_down(edge)) return {edge == side::left ? map.x : map.right() - size, along};
    return {along, edge == side::up ? map.y : map.bottom() - size};
}

std::uint8_t opposite_edge(std::uint8_t edge) {
    return edge ^ (runs_down(edge) ? side::left | side::right : side::up | side::down);
}

/// One side of one map, in the world's pixels.
struct MapSide {
    std::int64_t begin = 0;
    std::int64_t end = 0;
    int map = 0;
    std::uint8_t edge = 0;
};

bool joins_edges(const Scene& scene) {
    return scene.position && scene.conventions->edges.value_or(!scene.layout.empty()) &&
           scene.projection.orientation == Orientation::orthogonal && !scene.projection.y_up &&
           !scene.bounds.empty();
}

SharedEdge edge_toward(const Scene& scene, const MapSide& own, const MapSide& other) {
    const EdgeRuler ruler(scene, own.edge);
    const int first = ruler.index_at(static_cast<double>(std::max(own.begin, other.begin)));
    const int last = ruler.index_at(static_cast<double>(std::min(own.end, other.end)) - 0.5);
    const auto cell = [&](int along) {
        const CellPos at = at_edge(cell_bounds(scene), own.edge, along, 1);
        return CellRect{at.x, at.y, 1, 1};
    };
    return {own.map, other.map, own.edge, unite(cell(first), cell(last))};
}

bool is_level_enough(const Movement& movement, int rise) {
    const auto most_drop = movement.max_drop ? movement.max_drop : movement.max_step;
    return movement.fly ||
           (rise <= movement.max_step.value_or(rise) && -rise <= most_drop.value_or(-rise));
}

}  // namespace

std::vector<SharedEdge> find_shared_edges(std::span<const Scene* const> scenes,
                                          std::span<const std::string> worlds) {
    // By world, layout, direction and place.
    std::map<std::tuple<std::string_view, std::string_view, bool, std::int64_t>,
             std::vector<MapSide>>
        lines;
    for (int map = 0; map < std::ssize(scenes); ++map) {
        const Scene& scene = *scenes[map];
        if (!joins_edges(scene)) continue;
        const PixelRect box = pixel_bounds(scene);
        const std::int64_t left = std::int64_t{scene.position->x} + box.x;
        const std::int64_t top = std::int64_t{scene.position->y} + box.y;
        const auto add = [&](std::uint8_t edge, std::int64_t place) {
            const std::int64_t begin = runs_down(edge) ? top : left;
            const std::string_view world =
                map < std::ssize(worlds) ? std::string_view(worlds[map]) : "";
            lines[{world, scene.layout, runs_down(edge), place}].push_back(
                {begin, begin + (runs_down(edge) ? box.height : box.width), map, edge});
        };
        add(side::left, left);
        add(side::right, left + box.width);
        add(side::up, top);
        add(side::down, top + box.height);
    }

    std::vector<SharedEdge> edges;
    for (auto& [line, sides] : lines) {
        std::ranges::stable_sort(sides, {}, &MapSide::begin);
        for (auto a = sides.begin(); a != sides.end(); ++a) {
            for (auto b = a + 1; b != sides.end() && b->begin < a->end; ++b) {
                if (a->edge == b->edge) continue;
                edges.push_back(edge_toward(*scenes[a->map], *a, *b));
                edges.push_back(edge_toward(*scenes[b->map], *b, *a));
            }
        }
    }
    std::ranges::sort(edges, {},
                      [](const SharedEdge& edge) { return std::pair(edge.map, edge.other); });
    return edges;
}

std::vector<EdgeCrossing> find_crossings(const SharedEdge& edge, const Scene& from,
                                         const WalkGrid& from_grid, const Scene& to,
                                         const WalkGrid& to_grid) {
    const Movement& movement = from_grid.movement();
    const std::uint8_t far_edge = opposite_edge(edge.side);
    const auto can_cross = [&](CellPos here, CellPos there) {
        return from_grid.open(here) && to_grid.open(there) &&
               (from.cells.barred().value_or(here) & edge.side) == 0 &&
               is_level_enough(movement, to.cells.heights().value_or(there) -
                                             from.cells.heights().value_or(here));
    };
    const bool down = runs_down(edge.side);
    const CellPos step = down ? CellPos{0, 1} : CellPos{1, 0};
    const auto joins_previous = [&](const WalkGrid& grid, CellPos cell) {
        return grid.can_step(cell - step, cell) && grid.can_step(cell, cell - step);
    };

    const EdgeRuler own(from, edge.side);
    const EdgeRuler other(to, edge.side);
    std::vector<EdgeCrossing> crossings;
    for (const CellPos cell : edge.cells) {
        const int along = down ? cell.y : cell.x;
        const CellPos here = at_edge(from_grid.bounds(), edge.side, along, movement.agent_size);
        // A cell faces the one at its centre, and any others whose centres it spans.
        const int middle = other.index_at(own.start_of(along + 0.5));
        const int end = std::max(middle + 1, other.first_from(own.start_of(along + 1)));
        for (int i = std::min(middle, other.first_from(own.start_of(along))); i < end; ++i) {
            const CellPos there = at_edge(to_grid.bounds(), far_edge, i, movement.agent_size);
            if (!can_cross(here, there)) continue;
            const bool goes_on = !crossings.empty() && crossings.back().shift == there - here &&
                                 crossings.back().cells.contains(here - step) &&
                                 joins_previous(from_grid, here) && joins_previous(to_grid, there);
            if (!goes_on) crossings.push_back({{}, there - here});
            crossings.back().cells = unite(crossings.back().cells, {here.x, here.y, 1, 1});
        }
    }
    return crossings;
}

}  // namespace libmap
