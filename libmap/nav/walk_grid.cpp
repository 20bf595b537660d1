#include "libmap/nav/walk_grid.hpp"

#include <algorithm>
#include <limits>

#include "libmap/core/limits.hpp"
#include "libmap/nav/bits.hpp"
#include "libmap/nav/grid_internals.hpp"
#include "libmap/nav/lattice.hpp"

namespace libmap {
namespace {

using HeightGrid = Grid<std::int8_t, CellSpace>;

void check_movement(const Scene& scene, const Movement& movement) {
    const auto refuse = [&](const std::string& cause) { throw Error({utf8(scene.file)}, cause); };
    if (movement.agent_size < 1 || movement.agent_size > Movement::largest_agent) {
        refuse("an agent's size must be from 1 to " + std::to_string(Movement::largest_agent));
    }
    if (movement.max_step.value_or(0) < 0 || movement.max_drop.value_or(0) < 0) {
        refuse("a limit on steps or drops cannot be negative");
    }
    if (!is_staggered(scene.projection)) return;
    if (scene.projection.cells_per_tile != 1) {
        refuse("a staggered or hexagonal map can be walked only with one cell to a tile");
    }
    if (movement.agent_size != 1) {
        refuse("on a staggered or hexagonal map an agent's size must be 1");
    }
    if (nav::is_hexagonal(scene.projection) && movement.moves == Moves::four) {
        refuse("a hexagon has six neighbours, so four moves make no sense on this map");
    }
}

BitGrid complement_of(BitGrid bits) {
    const CellRect bounds = bits.bounds();
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        const auto row = bits.row(y);
        for (auto& word : row) word = ~word;
        row.back() &= ~std::uint64_t{0} >> (-bounds.width & 63);
    }
    return bits;
}

/// Keeps the cells that are open together with those to the right, below and diagonally between.
void shrink_by_one(BitGrid& open) {
    const CellRect bounds = open.bounds();
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        const auto row = open.row(y);
        const bool last = y + 1 == bounds.bottom();
        for (std::size_t i = 0; i < row.size(); ++i) row[i] &= last ? 0 : open.row(y + 1)[i];
        for (std::size_t i = 0; i < row.size(); ++i) row[i] &= nav::bits_after(row, i);
    }
}

/// Gives each cell the greatest height among the same four.
void spread_by_one(HeightGrid& heights) {
    for (const CellPos cell : heights.bounds()) {
        for (const CellPos offset : {CellPos{1, 0}, CellPos{0, 1}, CellPos{1, 1}}) {
            heights[cell] = std::max(heights[cell], heights.value_or(cell + offset, heights[cell]));
        }
    }
}

/// Gives each cell the barred sides of the same four.
void spread_by_one(BarredSides& barred) {
    for (const CellPos cell : barred.bounds()) {
        for (const CellPos offset : {CellPos{1, 0}, CellPos{0, 1}, CellPos{1, 1}}) {
            barred[cell] |= barred.value_or(cell + offset);
        }
    }
}

/// Closes the cells whose four have a wall between two of them. A one-way side closes nothing,
/// since a large agent must lie across it to pass it.
void close_astride_walls(BitGrid& open, const BarredSides& barred) {
    const auto wall = [&](CellPos a, CellPos b) {
        return bars_step(barred, a, b) && bars_step(barred, b, a);
    };
    for (const CellPos cell : barred.bounds()) {
        const CellPos right = cell + CellPos{1, 0};
        const CellPos below = cell + CellPos{0, 1};
        const CellPos last = cell + CellPos{1, 1};
        if (wall(cell, right) || wall(cell, below) || wall(right, last) || wall(below, last))
            open.set(cell, false);
    }
}

bool stops_some_step(const HeightGrid& heights, int limit) {
    if (heights.empty() || limit >= std::numeric_limits<std::uint8_t>::max()) return false;
    const auto [low, high] = std::minmax_element(heights.values().begin(), heights.values().end());
    return *high - *low > limit;
}

}  // namespace

WalkGrid::WalkGrid(const Scene& scene, const Movement& movement)
    : movement_(movement),
      projection_(scene.projection),
      rise_(movement.max_step.value_or(std::numeric_limits<int>::max())),
      fall_(movement.max_drop.value_or(rise_)) {
    const Cells& cells = require_cells(scene);
    // The searches keep distances and counts along a row in 16 bits.
    limits::side.check(std::max(cells.bounds().width, cells.bounds().height), {utf8(scene.file)});
    check_movement(scene, movement);
    open_ = complement_of(movement.fly ? cells.fly_blocked() : cells.walk_blocked());
    if (!movement.fly && stops_some_step(cells.heights(), std::min(rise_, fall_))) {
        heights_ = cells.heights();
    }
    if (has_barred_sides(cells)) barred_ = cells.barred();
    for (int size = 1; size < movement.agent_size; ++size) {
        shrink_by_one(open_);
        if (size == 1) close_astride_walls(open_, barred_);
        spread_by_one(heights_);
        spread_by_one(barred_);
    }
}

bool GridInternals::bars_corner(const WalkGrid& grid, CellPos from, nav::LatticePos way) {
    const CellPos to = nav::neighbour(grid.projection_, from, way);
    const auto bars_way = [&](nav::LatticePos first) {
        const CellPos via = nav::neighbour(grid.projection_, from, first);
        return bars_step(grid.barred_, from, via) || bars_step(grid.barred_, via, to);
    };
    return bars_way({way.x, 0}) || bars_way({0, way.y});
}

StepList WalkGrid::steps_from(CellPos cell) const {
    const nav::LatticePos here = nav::to_lattice(projection_, cell);
    const auto beside = [&](nav::LatticePos way) { return nav::to_cell(projection_, here + way); };
    const auto enters = [&](CellPos to) {
        return open(to) && GridInternals::allows(*this, cell, to);
    };
    const auto passes = [&](CellPos via, CellPos to) {
        return enters(via) && GridInternals::allows(*this, via, to);
    };
    const auto rounds_corner = [&](nav::LatticePos way, CellPos to) {
        if (movement_.moves == Moves::eight)
            return passes(beside({way.x, 0}), to) && passes(beside({0, way.y}), to);
        return barred_.empty() || !GridInternals::bars_corner(*this, cell, way) ||
               passes(beside({way.x, 0}), to) || passes(beside({0, way.y}), to);
    };

    StepList list;
    for (const auto way : nav::sides) {
        if (enters(beside(way))) list.steps_[list.count_++] = {beside(way), false};
    }
    if (movement_.moves == Moves::four) return list;
    const bool hexagonal = nav::is_hexagonal(projection_);
    for (const auto way : std::span(nav::corners).first(hexagonal ? 2 : 4)) {
        const CellPos to = beside(way);
        if (!open(to) || !GridInternals::within_limits(*this, cell, to)) continue;
        if (hexagonal ? enters(to) : rounds_corner(way, to))
            list.steps_[list.count_++] = {to, !hexagonal};
    }
    return list;
}

bool WalkGrid::can_step(CellPos from, CellPos to) const {
    if (!open(from)) return false;
    const StepList steps = steps_from(from);
    return std::any_of(steps.begin(), steps.end(), [&](const auto& step) { return step.to == to; });
}

std::vector<CellRun> WalkGrid::touching(std::span<const CellRun> runs) const {
    const int reach = movement_.agent_size - 1;
    std::vector<CellRun> pieces;
    for (const CellRun run : runs) {
        for (int up = 0; up <= reach; ++up)
            pieces.push_back({run.y - up, run.left - reach, run.right});
    }
    std::sort(pieces.begin(), pieces.end(),
              [](CellRun a, CellRun b) { return CellPos{a.left, a.y} < CellPos{b.left, b.y}; });
    std::vector<CellRun> merged;
    for (const CellRun piece : pieces) {
        if (!merged.empty() && merged.back().y == piece.y && merged.back().right >= piece.left) {
            merged.back().right = std::max(merged.back().right, piece.right);
        } else {
            merged.push_back(piece);
        }
    }
    return merged;
}

}  // namespace libmap
