#pragma once

#include <optional>
#include <string>

#include "tools/common/job.hpp"

namespace cli {

/// The job's map as it is in `old`: a copy of its file, a copy of its folder or world, or a Git
/// revision. Nothing, and a finding, if the map is not there or has been shifted since. Throws an
/// `Error` if `old` is none of these.
std::optional<libmap::Scene> load_earlier_copy(Job& job, const std::string& old);

}  // namespace cli
