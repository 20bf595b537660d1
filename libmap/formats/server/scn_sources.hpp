#pragma once

#include "libmap/formats/format.hpp"
#include "libmap/formats/server/scn_list.hpp"

// What the reader of a `.scn` scene leaves for its writer.
namespace libmap::server {

inline constexpr std::string_view system_section = "System";
inline constexpr std::string_view nav_key = "navmapname";

/// A file that the scene names under some other key, and that is only ever copied.
inline constexpr std::string_view other_source = "scn-other";

/// One of the scene's INI files, with its edits, decoded as when it was read.
IniFile parse_source(const Scene& scene, const Source& source);

/// `file` as seen from `folder`; nothing if it does not lie in or below that.
std::optional<Path> path_within(const Path& file, const Path& folder);

std::vector<FileContent> write_scn(const Scene& scene, const Output& output);

}  // namespace libmap::server
