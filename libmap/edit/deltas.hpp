#pragma once

#include "libmap/scene/scene.hpp"

// Two versions of a grid, kept as the bits in which they differ. Flipping those turns either
// version into the other.
namespace libmap::editing {

/// Neighbours in a row whose values all changed in the same bits.
struct FlippedRun {
    int x;
    int y;
    int length;
    std::uint64_t bits;
};

/// `flipped` gives the differing bits at a position.
template <class Space, class Flipped>
std::vector<FlippedRun> flipped_runs(Rect<Space> area, const Flipped& flipped) {
    std::vector<FlippedRun> runs;
    for (const auto at : area) {
        const std::uint64_t bits = flipped(at);
        if (bits == 0) continue;
        FlippedRun* last = runs.empty() ? nullptr : &runs.back();
        if (last && last->y == at.y && last->x + last->length == at.x && last->bits == bits) {
            ++last->length;
        } else {
            runs.push_back({at.x, at.y, 1, bits});
        }
    }
    runs.shrink_to_fit();
    return runs;
}

/// All of a cell's fields as bits.
std::uint64_t packed(Cell cell);

void flip_cells(Cells& cells, const std::vector<FlippedRun>& runs);
void flip_tiles(TileGrid& tiles, const std::vector<FlippedRun>& runs);

/// A copy with other bounds, which is zero where the grid has nothing.
template <class T, class Space>
Grid<T, Space> reframed(const Grid<T, Space>& grid, Rect<Space> bounds) {
    if (grid.empty()) return {};
    Grid<T, Space> copy(bounds);
    for (const auto at : intersect(bounds, grid.bounds())) copy[at] = grid[at];
    return copy;
}

Cells reframed(const Cells& cells, CellRect bounds);

/// Exchanges a tileset for its other version. The sheet of composed tiles grows with many strokes,
/// so of an embedded sheet only the pixels that differ are kept.
class TilesetSwap {
public:
    TilesetSwap(std::size_t index, TilesetUse other, const Tileset& present);

    std::size_t memory() const { return sizeof(Tileset) + runs_.size() * sizeof(FlippedRun); }
    void operator()(Scene& scene);

private:
    void hold(const TilesetUse& use);

    std::size_t index_;
    TilesetUse other_;  ///< Without its sheet, unless `both_` is empty.
    PixelRect other_bounds_;
    PixelRect both_;
    std::vector<FlippedRun> runs_;
};

}  // namespace libmap::editing
