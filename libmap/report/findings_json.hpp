#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "libmap/core/finding.hpp"

namespace libmap {

/// The `findings` array of a `--json` report.
nlohmann::ordered_json findings_json(const Findings& findings);

/// A whole SARIF 2.1.0 file. `rules` holds at least those of the findings.
std::string sarif_report(const Findings& findings, std::span<const Rule* const> rules,
                         std::string_view tool, bool completed);

/// JSON text with a final newline. Bytes that are no UTF-8 become U+FFFD. With `spread_levels`,
/// that many levels get a line for each element, and what lies deeper stays on one line.
std::string json_text(const nlohmann::ordered_json& json, int spread_levels = 2);

}  // namespace libmap
