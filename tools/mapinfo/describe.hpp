#pragma once

#include "libmap/compare/compare.hpp"
#include "tools/common/job.hpp"

// Each fills in the job's text and its JSON.
namespace mapinfo {

void describe_map(cli::Job& job);

/// Throws an `Error` if the cell lies outside the map.
void describe_cell(cli::Job& job, libmap::CellPos cell);

/// Compares the map with `other`, or with its namesake if that is a folder. Fails the job if they
/// differ.
void describe_differences(cli::Job& job, const libmap::Path& other,
                          const std::vector<libmap::Aspect>& only);

}  // namespace mapinfo
