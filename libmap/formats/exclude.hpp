#pragma once

#include <span>
#include <string>
#include <string_view>

namespace libmap {

/// Whether a config's `exclude` leaves out the file at `path`, which starts at the config's folder.
/// The globs are read like the lines of a .gitignore, but in any letter case and without `[a-z]`.
bool is_excluded(std::span<const std::string> globs, std::string_view path);

}  // namespace libmap
