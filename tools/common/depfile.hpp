#pragma once

#include <vector>

#include "tools/common/job.hpp"

namespace cli {

/// One map's output, if it has one, and the files and folders that were read for it.
struct Dependency {
    libmap::Path target;
    std::vector<libmap::Path> sources;
};

/// Writes rules in the syntax that Make and Ninja share. Every target depends on what is in the
/// journal of `run` as well.
void write_depfile(const libmap::Path& depfile, std::vector<Dependency> maps, Result& run);

}  // namespace cli
