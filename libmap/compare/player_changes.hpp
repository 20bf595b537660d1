#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libmap/compare/compare.hpp"

namespace libmap {

enum class ChangeKind : std::uint8_t {
    cells_opened,
    cells_closed,
    sides_changed,  ///< Walls between cells, and one-way sides.
    area_cut_off,
    area_joined,
    door_added,
    door_removed,
    door_moved,
    door_retargeted,
};

/// Such as "cells-opened".
std::string_view name_of(ChangeKind kind);

/// Something that a player would notice on foot.
struct PlayerChange {
    ChangeKind kind = ChangeKind::cells_opened;
    std::string message;
    // The cells that it concerns in each state, in reading order. One of the two may be empty.
    std::vector<CellRun> before;
    std::vector<CellRun> after;
};

/// Cells and areas are left out unless `options` has the cells, and doors unless it has the
/// regions. Linear in the number of cells, but for maps with one-way sides.
std::vector<PlayerChange> player_changes(const Scene& before, const Scene& after,
                                         const CompareOptions& options = {});

std::size_t count_cells(const std::vector<CellRun>& runs);

/// Adds a cell that comes after all the others in reading order.
void append_cell(std::vector<CellRun>& runs, CellPos cell);

}  // namespace libmap
