#pragma once

#include <span>
#include <vector>

#include "tools/common/tool.hpp"

namespace cli {

/// The files that the job's scene is to become, by the output options. With `--in-place`, those
/// that are as they were read are left out.
std::vector<libmap::FileContent> encode_output(Job& job);

/// Whether the output options put this map into one file with the others that share its own.
bool is_written_together(const libmap::MapEntry& map, const Settings& settings, Kind kind);

/// The files that such maps are to become. What writing has to tell goes to the first job.
std::vector<libmap::FileContent> encode_output_together(std::span<Job* const> jobs);

/// For each map, the name of another with other content that `--out-dir` would send to the same
/// file; empty if there is none.
std::vector<std::string> output_clashes(std::span<const libmap::MapEntry> maps,
                                        const Settings& settings, Kind kind);

/// Has each of the files that the jobs read replaced only if it is still as they read it.
void guard_inputs(std::span<libmap::FileContent> files, std::span<Job* const> jobs);

}  // namespace cli
