#pragma once

#include "libmap/compare/compare.hpp"
#include "tools/common/job.hpp"

namespace mapinfo {

/// Compares the map with `other`, or with its namesake if that is a folder. Fails the job if they
/// differ.
void describe_differences(cli::Job& job, const libmap::Path& other,
                          const std::vector<libmap::Aspect>& only);

}  // namespace mapinfo
