#pragma once

#include "libmap/core/finding.hpp"

namespace libmap::rules {

// Kept in `Scene::flaws`, and told by region-lint.

inline constexpr Rule bad_number{
    "bad-number", Severity::error, "A value that must be a number is not one.",
    "A server reads such a value as 0 or as its leading digits, and puts the thing in the wrong "
    "place without a word."};

}  // namespace libmap::rules
