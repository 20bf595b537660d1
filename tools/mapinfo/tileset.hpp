#pragma once

#include <span>

#include "tools/common/job.hpp"

namespace mapinfo {

/// Whether some input is named like a tileset.
bool names_a_tileset(std::span<const libmap::Path> inputs);

/// Says of each tileset which of its terrains can be joined. Draws that too, if `picture` is given.
void describe_tilesets(cli::Result& run, std::span<const libmap::Path> inputs,
                       const libmap::Path& picture);

}  // namespace mapinfo
