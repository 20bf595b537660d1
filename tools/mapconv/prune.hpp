#pragma once

#include <span>

#include "tools/common/job.hpp"

namespace mapconv {

/// Deletes the pictures that the tools wrote into the one folder and that nothing there uses. With
/// `--check` it only lists them, and fails the run if there are any.
void prune_pictures(cli::Result& run, std::span<const libmap::Path> inputs);

}  // namespace mapconv
