#pragma once

#include <vector>

#include "libmap/formats/io.hpp"

// Which of Tiled's Automapping rule maps apply to a map: `rules.txt`, and the project's setting.

namespace libmap {

/// The rules that Tiled finds for a map in `folder`: the `rules.txt` there, or else the file that
/// the nearest project names. Empty if there are none.
Path find_automap_rules(const Path& folder, const LoadOptions& options, Journal& journal);

/// The rule maps that `rules` stands for, in order, for the map whose file is called `map_name`.
/// `rules` is a list if it ends in ".txt", and else a rule map itself. A list that includes itself
/// is a finding; a missing file is an `Error` with the line that names it.
std::vector<Path> list_rule_maps(const Path& rules, const Path& map_name, Journal& journal);

}  // namespace libmap
