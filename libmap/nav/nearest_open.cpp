#include <algorithm>
#include <cmath>
#include <limits>

#include "libmap/nav/bits.hpp"
#include "libmap/nav/lattice.hpp"
#include "libmap/nav/walk_grid.hpp"

namespace libmap {
namespace {

/// Where a cell's centre lies when neighbours that share a side are 1 apart. The x axis is the
/// rows'. In doubles, since a portal may name any cell.
PlanePoint even_centre(const Projection& projection, CellPos cell) {
    const double x = cell.x;
    const double y = cell.y;
    if (!is_staggered(projection)) return {x, y};
    const double along = nav::is_hexagonal(projection) ? 1 : std::sqrt(2.0);
    const double across = std::sqrt(nav::is_hexagonal(projection) ? 0.75 : 0.5);
    const double shift = projection.stagger_even ? -0.5 : 0.5;
    if (projection.stagger_x) return {x * across, (y + shift * (cell.x & 1)) * along};
    return {(x + shift * (cell.y & 1)) * along, y * across};
}

class NearestCell {
public:
    NearestCell(const WalkGrid& grid, CellPos cell)
        : grid_(grid), cell_(cell), centre_(even_centre(grid.projection(), cell)) {}

    /// Tries a row. False if it is too far away to matter, like all beyond it.
    bool try_row(int y) {
        const CellRect bounds = grid_.bounds();
        if (y < bounds.y || y >= bounds.bottom()) return false;
        // Rows are at least 0.7 apart, and a shift brings a cell half a row nearer at most.
        const double gap = 0.7 * std::max(std::abs(static_cast<double>(y) - cell_.y) - 0.5, 0.0);
        if (gap * gap > least_) return false;
        const nav::BitLine row = grid_.open_cells().row(y);
        const int column = std::clamp(cell_.x, bounds.x, bounds.right() - 1) - bounds.x;
        // Where columns are shifted, the second cell on a side can be nearer than the first.
        for (int x = column + 1, left = 2; left > 0 && x > 0; --left) {
            x = nav::find_bit_up_to(row, x - 1);
            if (x >= 0) try_cell({bounds.x + x, y});
        }
        for (int x = column, left = 2; left > 0 && x >= 0; --left) {
            x = nav::find_bit_from(row, x + 1);
            if (x >= 0) try_cell({bounds.x + x, y});
        }
        return true;
    }

    std::optional<CellPos> best() const { return best_; }

private:
    void try_cell(CellPos cell) {
        constexpr double rounding = 1e-6;
        const PlanePoint offset = even_centre(grid_.projection(), cell) - centre_;
        const double squared = offset.x * offset.x + offset.y * offset.y;
        if (squared < least_ - rounding || (squared <= least_ + rounding && cell < *best_)) {
            least_ = squared;
            best_ = cell;
        }
    }

    const WalkGrid& grid_;
    CellPos cell_;
    PlanePoint centre_;
    double least_ = std::numeric_limits<double>::infinity();
    std::optional<CellPos> best_;
};

}  // namespace

std::optional<CellPos> nearest_open(const WalkGrid& grid, CellPos cell) {
    if (grid.open(cell)) return cell;
    NearestCell nearest(grid, cell);
    const int first = std::clamp(cell.y, grid.bounds().y, grid.bounds().bottom() - 1);
    for (int distance = 0;; ++distance) {
        const bool above = nearest.try_row(first - distance);
        const bool below = nearest.try_row(first + distance + 1);
        if (!above && !below) return nearest.best();
    }
}

}  // namespace libmap
