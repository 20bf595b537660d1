#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/core/finding.hpp"
#include "libmap/scene/scene.hpp"

namespace libmap {

class Areas;

/// A character that is shown in place of a cell.
struct TerminalMark {
    CellPos cell;
    char symbol = '*';
    Severity severity = Severity::note;  ///< Decides its colour.
};

struct TerminalMapOptions {
    std::optional<CellRect> part;  ///< The whole map, if empty.
    bool colour = false;           ///< With the escape codes of a 256-colour terminal.
    bool coordinates = false;      ///< Column numbers above, row numbers to the left.
    int grid = 0;                  ///< Lines between the cells, this many apart; 0 for none.
    /// If given, open cells show their area, not their height: `.` in the largest, a letter from
    /// `a` to `l` in the others, and `-` where the agent cannot be.
    const Areas* areas = nullptr;
    std::vector<TerminalMark> marks;  ///< Later ones cover earlier ones.
};

/// A map's cells as lines of text, one character to a cell: `.` is open, `#` blocked, `~` blocked
/// for walkers only, a digit a height (`^` above 9, `v` below 0). Over these lie `P` for a portal,
/// `S` a player start, `m` a spawn, `t` a trigger, `M` a monster and `N` an NPC, and then the
/// marks. Between the cells, `|` and `-` are walls, and `<`, `>`, `^` and `v` point the way through
/// a one-way side. Throws an `Error` if the scene has no cells.
std::string terminal_map(const Scene& scene, const TerminalMapOptions& options = {});

}  // namespace libmap
