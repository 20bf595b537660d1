#include "libmap/lint/bypass.hpp"

#include <array>

#include "libmap/nav/grid_internals.hpp"

namespace libmap::lint {
namespace {

constexpr int window_side = 64;

/// The cells of a row from column `x` on, which may lie before or past the grid.
std::uint64_t word_at(const BitGrid& grid, int x, int y) {
    const CellRect bounds = grid.bounds();
    if (y < bounds.y || y >= bounds.bottom()) return 0;
    const auto row = grid.row(y);
    const auto word = [&](int i) {
        return i >= 0 && i < static_cast<int>(row.size()) ? row[i] : 0;
    };
    const int first = floor_div(x - bounds.x, 64);
    const int shift = (x - bounds.x) & 63;
    return shift == 0 ? word(first) : word(first) >> shift | word(first + 1) << (64 - shift);
}

/// Spreads `seeds` left and right through `open`.
std::uint64_t fill_row(std::uint64_t seeds, std::uint64_t open) {
    seeds |= ((open + seeds) ^ open) & open;  // The carry runs upward through the open bits.
    for (int shift = 1; shift < 64; shift *= 2) {
        seeds |= open & seeds >> shift;
        open &= open >> shift;
    }
    return seeds;
}

/// A piece of the map around a portal, one word to a row, in which a flood is a few operations.
class PortalWindow {
public:
    /// Row 0 and the last stay empty, so that every other has two neighbours.
    using Rows = std::array<std::uint64_t, window_side + 2>;

    PortalWindow(const WalkGrid& grid, const RegionCells& portal, const BitGrid& all_portals,
                 const BitGrid& landings, int margin)
        : height_(portal.box().height + 2 * margin),
          diagonals_(grid.movement().moves == Moves::eight_cut) {
        const CellRect box = portal.box();
        const int left = box.x - (window_side - box.width) / 2;
        Rows own;
        Rows others;
        for (Rows* rows : {&own, &others, &free_}) (*rows)[0] = (*rows)[height_ + 1] = 0;
        for (int i = 1; i <= height_; ++i) {
            const int y = box.y - margin + i - 1;
            const std::uint64_t open = word_at(grid.open_cells(), left, y);
            const std::uint64_t portals = word_at(all_portals, left, y) & open;
            own[i] = 0;
            portal.any_run_in_row(y, [&](CellRun run) {
                own[i] |= (std::uint64_t{1} << (run.right - left)) -
                          (std::uint64_t{1} << (run.left - left));
                return false;
            });
            own[i] &= open;
            others[i] = portals & ~own[i];
            free_[i] = open & ~portals;
            live_[i] = word_at(landings, left, y);
        }
        constexpr std::uint64_t sides = std::uint64_t{1} << 63 | 1;
        for (int i = 1; i <= height_; ++i) {
            beside_[i] = around(own, i) & free_[i];
            touches_portal_ = touches_portal_ || (around(own, i) & others[i]) != 0;
            live_[i] |= i == 1 || i == height_ ? ~std::uint64_t{0} : around(others, i) | sides;
        }
    }

    /// Whether at most one of the pieces that lie beside the portal can matter.
    bool has_one_side() {
        if (touches_portal_) return false;
        int sides = 0;
        for (int i = 1; i <= height_; ++i) {
            while (beside_[i] != 0) {
                const Piece piece = flood(i);
                if (piece.is_last && sides == 0) return true;
                if (piece.is_live && ++sides > 1) return false;
            }
        }
        return true;
    }

private:
    struct Piece {
        bool is_live = false;
        bool is_last = true;
    };

    std::uint64_t from_next_rows(const Rows& rows, int i) const {
        const std::uint64_t straight = rows[i - 1] | rows[i + 1];
        return diagonals_ ? straight | straight << 1 | straight >> 1 : straight;
    }

    std::uint64_t around(const Rows& rows, int i) const {
        return from_next_rows(rows, i) | rows[i] << 1 | rows[i] >> 1;
    }

    /// Floods from a cell of `beside_` in that row, and takes what is flooded out of `beside_`.
    Piece flood(int row) {
        Rows wet;
        std::fill_n(wet.begin(), height_ + 2, 0);
        wet[row] = fill_row(beside_[row] & -beside_[row], free_[row]);
        for (bool grew = true; grew;) {
            grew = false;
            const auto spread = [&](int i) {
                const std::uint64_t seeds = from_next_rows(wet, i) & free_[i] & ~wet[i];
                if (seeds == 0) return;
                wet[i] |= fill_row(seeds, free_[i]);
                grew = true;
            };
            for (int i = 1; i <= height_; ++i) spread(i);
            for (int i = height_; i >= 1; --i) spread(i);
        }
        Piece piece;
        for (int i = 1; i <= height_; ++i) {
            beside_[i] &= ~wet[i];
            piece.is_last = piece.is_last && beside_[i] == 0;
            piece.is_live = piece.is_live || (wet[i] & live_[i]) != 0;
        }
        return piece;
    }

    int height_;
    bool diagonals_;
    bool touches_portal_ = false;
    Rows free_;    ///< Open, and in no portal.
    Rows beside_;  ///< Free, and one step from the portal.
    Rows live_;    ///< A landing, beside another portal, or at the window's edge.
};

}  // namespace

bool can_be_bypassed(const WalkGrid& grid, const RegionCells& portal, const BitGrid& all_portals,
                     const BitGrid& landings) {
    constexpr int near = 2;
    const CellRect box = portal.box();
    if (!GridInternals::plain(grid) || std::max(box.width, box.height) > window_side - 2 * near)
        return false;
    const auto holds_within = [&](int margin) {
        return PortalWindow(grid, portal, all_portals, landings, margin).has_one_side();
    };
    return holds_within(near) || holds_within((window_side - box.height) / 2);
}

}  // namespace libmap::lint
