#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libmap/nav/walk_grid.hpp"

namespace libmap {

/// What `Areas::area_at` says of a cell that is not open.
inline constexpr int no_area = -1;

/// A step from one area into another that cannot be taken back.
struct AreaDrop {
    int from = 0;
    int to = 0;
    CellPos edge;     ///< In `from`.
    CellPos landing;  ///< In `to`.
};

/// A grid's open cells, divided into areas within which each cell can be reached from each other.
/// Areas are numbered from 0, in the reading order of their first cells.
class Areas {
public:
    int count() const { return static_cast<int>(sizes_.size()); }
    /// In cells. Here and in `first_cell`, `area` must not be `no_area`.
    std::size_t size(int area) const { return sizes_[area]; }
    CellPos first_cell(int area) const { return first_cells_[area]; }
    /// The first among equals; `no_area` if there is none.
    int largest() const { return largest_; }

    /// In constant time. Any cell may be asked for.
    int area_at(CellPos cell) const;
    /// The areas that have a cell among these, in rising order. Runs may lie outside the map.
    std::vector<int> areas_in(std::span<const CellRun> runs) const;

    /// One step for each pair of areas that a one-way step joins, sorted by `from`, then `to`.
    /// They come of one-way sides and of unequal limits for rising and falling, and form no cycle.
    std::span<const AreaDrop> drops() const { return drops_; }
    /// Those of them that leave one area.
    std::span<const AreaDrop> drops_from(int area) const;
    /// For each area, whether it is one of `starts` or drops lead to it from one. A start may be
    /// `no_area`, which adds nothing.
    std::vector<bool> reached_from(std::span<const int> starts) const;

private:
    friend class AreaLabeller;

    /// The last run that starts at or before a cell within the bounds; -1 if none does.
    std::uint32_t run_at(CellPos cell) const;

    // Open cells are kept as runs: pieces of a row that lie in one area.
    BitGrid open_;
    BitGrid run_starts_;
    std::vector<std::uint32_t> runs_before_;  ///< For each word of `run_starts_`.
    std::vector<std::uint32_t> run_areas_;
    std::vector<std::uint32_t> sizes_;
    std::vector<CellPos> first_cells_;
    std::vector<AreaDrop> drops_;
    int largest_ = no_area;
};

/// Finds the areas. Linear in the number of cells.
Areas label_areas(const WalkGrid& grid);

/// A run for each row of a rectangle.
std::vector<CellRun> runs_of(CellRect cells);

}  // namespace libmap
