#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/core/geometry.hpp"

namespace libmap {

enum class Severity : std::uint8_t { note, warning, error };

std::string_view name_of(Severity severity);

/// A kind of fault that users can name on the command line.
struct Rule {
    std::string_view name;
    Severity severity;         ///< The default.
    std::string_view summary;  ///< One sentence: what is wrong.
    std::string_view why;      ///< Why it matters, and what to do about it.
};

/// One thing that is wrong with a map.
struct Finding {
    std::string rule;
    Severity severity = Severity::error;
    Place place;  ///< With no file, the map's own is meant.
    std::optional<CellPos> cell;
    std::optional<int> object;   ///< A Tiled object id, or the N of an INI section.
    std::string message;         ///< Free of line numbers, so that baselines survive moved lines.
    std::string help;            ///< A concrete fix, where one exists.
    std::vector<CellPos> marks;  ///< Further cells that a picture should point out.
    bool ignored = false;  ///< The map asks to ignore it: a note, whatever the rule is set to.
    /// If `cell` is where a portal lands: the file of that map. `marks` stay on the finding's own.
    std::string landing_map;
    // A finding that sums up several faults, or whose message counts what is no fault, lists the
    // faults themselves here. A baseline hides it as long as it has recorded them all.
    std::vector<CellRect> extent;
    std::vector<std::string> members;

    friend bool operator==(const Finding&, const Finding&) = default;
};

using Findings = std::vector<Finding>;

/// A finding at the rule's default severity.
Finding make_finding(const Rule& rule, Place place, std::string message,
                     std::optional<CellPos> cell = std::nullopt);

/// Adds a cell to the finding's `extent`. Cells that come in reading order take least room.
void extend(Finding& finding, CellPos cell);

/// Moves `more` to the end of `findings`.
void append(Findings& findings, Findings more);

bool has_errors(const Findings& findings);

}  // namespace libmap
