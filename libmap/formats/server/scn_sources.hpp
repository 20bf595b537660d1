#pragma once

#include "libmap/formats/format.hpp"
#include "libmap/formats/server/scn_list.hpp"

// What the reader of a `.scn` scene leaves for its writer.
namespace libmap::server {

inline constexpr std::string_view system_section = "System";
inline constexpr std::string_view nav_key = "navmapname";

/// A file that the scene names under some other key, and that is only ever copied.
inline constexpr std::string_view other_source = "scn-other";
/// A monster file that was added for checking, and is no part of the scene.
inline constexpr std::string_view guest_source = "scn-guest";
/// Its bytes name the encoding that the user gave, so that writing decodes as reading did.
inline constexpr std::string_view encoding_source = "scn-encoding";

/// Asks the writer to lower the counts. The other sources must stay as they were read, since they
/// tell which files have changed.
inline constexpr std::string_view lowered_source = "scn-lowered";

/// One of the scene's INI files, parsed as when it was read.
IniFile parse_source(const Scene& scene, const Source& source);

/// `file` as seen from `folder`; nothing if it does not lie in or below that.
std::optional<Path> path_within(const Path& file, const Path& folder);

std::vector<FileContent> write_scn(const Scene& scene, const Output& output);

}  // namespace libmap::server
