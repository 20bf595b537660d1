#pragma once

#include <functional>
#include <span>
#include <vector>

#include "libmap/formats/map_list.hpp"

namespace cli {

/// Absolute and tidy. Unlike `identity_of`, it follows no links, and so is cheap.
libmap::Path full_path(const libmap::Path& path);

/// What a tool's arguments stand for.
struct Inputs {
    std::vector<libmap::MapEntry> maps;  ///< Each once; those of one file follow each other.
    std::vector<libmap::Error> failures;
    bool alone = false;  ///< There is one map, and it was named outright.
};

/// Finds the maps. In folders, the config file that `config_for` gives a file may exclude it.
Inputs find_inputs(std::span<const libmap::Path> paths,
                   const std::function<libmap::Path(const libmap::Path&)>& config_for,
                   const libmap::LoadOptions& options, libmap::Journal& journal);

}  // namespace cli
