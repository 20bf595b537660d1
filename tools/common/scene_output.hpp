#pragma once

#include <span>
#include <vector>

#include "tools/common/tool.hpp"

namespace cli {

/// The files that the job's scene is to become, by the output options. With `--in-place`, those
/// that are as they were read are left out.
std::vector<libmap::FileContent> encode_output(Job& job);

/// For each map, another one with other content that `--out-dir` would send to the same file; empty
/// if there is none.
std::vector<libmap::Path> output_rivals(std::span<const libmap::MapEntry> maps,
                                        const Settings& settings, Kind kind);

}  // namespace cli
