#pragma once

#include <optional>
#include <string>
#include <vector>

namespace libmap::os {

/// Runs a program from the PATH, with no shell and no input, and returns its standard output.
/// Nothing if it cannot be started, or fails. What it says on standard error is dropped.
std::optional<std::string> output_of(const std::vector<std::string>& command);

}  // namespace libmap::os
