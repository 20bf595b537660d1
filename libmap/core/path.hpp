#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace libmap {

using Path = std::filesystem::path;

/// The path as UTF-8 with forward slashes. Use this, never `string()`, which is lossy on Windows.
std::string utf8(const Path& path);
Path path_from_utf8(std::string_view text);

/// The extension in lower case, with its dot.
std::string extension_of(const Path& path);

/// What a file in `folder` means by `reference`, in which backslashes separate folders too.
Path resolve_path(const Path& folder, std::string_view reference);

/// How a file in `folder` should refer to `target`: relatively, wherever that is possible.
std::string relative_reference(const Path& target, const Path& folder);

/// `path` if it exists, else an existing one that differs from it only in letter case.
std::optional<Path> find_ignoring_case(const Path& path);

/// One spelling for all the paths that lead to a file, which need not exist.
Path identity_of(const Path& path);

}  // namespace libmap
