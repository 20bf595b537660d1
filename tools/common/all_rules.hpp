#pragma once

#include <span>
#include <string>

#include "libmap/core/finding.hpp"

namespace cli {

/// The rules of all the tools, since they share one config file and one baseline.
std::span<const libmap::Rule* const> all_rules();

/// Throws, with a suggestion, if there is no such rule.
const libmap::Rule& rule_named(std::string_view name);

}  // namespace cli
