#pragma once

#include <span>

#include "tools/common/job.hpp"

namespace mapconv {

bool is_tileset_name(const libmap::Path& file);

/// Whether the output, or an input, is named like a tileset, or `--out-dir` has only art to take.
bool is_about_tilesets(const cli::Settings& settings, std::span<const libmap::Path> inputs);

/// Writes the one input, or else the art of `--assets`, to the tileset that `-o` names.
void convert_tilesets(cli::Result& run, std::span<const libmap::Path> inputs);

}  // namespace mapconv
