#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/core/path.hpp"

namespace cli {

struct Dependency {
    libmap::Path target;
    std::vector<libmap::Path> sources;
};

/// Rules in the syntax that Make and Ninja share.
std::string depfile_text(std::span<const Dependency> dependencies);

}  // namespace cli
