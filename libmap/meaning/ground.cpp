#include "libmap/meaning/ground.hpp"

namespace libmap {
namespace {

/// Whether the marked corners of a tile, in reading order, make up half of what is seen at the
/// centre of the cell at `offset` in it.
constexpr bool corners_prevail(std::array<bool, 4> marked, CellPos offset, int cells_per_tile) {
    const int span = 2 * cells_per_tile;
    const int right = 2 * offset.x + 1;
    const int down = 2 * offset.y + 1;
    int weight = 0;
    for (int i = 0; i < 4; ++i) {
        if (!marked[i]) continue;
        weight += ((i & 1) != 0 ? right : span - right) * ((i & 2) != 0 ? down : span - down);
    }
    return 2 * weight >= span * span;
}

}  // namespace

Cell Footing::cell(CellPos offset, int cells_per_tile) const {
    return {corners_prevail(walkers, offset, cells_per_tile),
            corners_prevail(fliers, offset, cells_per_tile)};
}

void change_footing(Scene& scene, TilePos tile, const Footing& before, const Footing& now,
                    const BitGrid& built) {
    if (now == before) return;
    if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
    const int n = scene.projection.cells_per_tile;
    const CellRect cells = cells_of(scene.projection, tile);
    for (const CellPos at : cells) {
        const Cell ground = now.cell(at - cells.corner(), n);
        Cell cell = scene.cells[at];
        const bool walled =
            built[at] || (cell.fly_blocked && !before.cell(at - cells.corner(), n).fly_blocked);
        cell.walk_blocked = ground.walk_blocked || (cell.walk_blocked && walled);
        cell.fly_blocked = ground.fly_blocked || (cell.fly_blocked && walled);
        scene.cells.set(at, cell);
    }
}

}  // namespace libmap
