#pragma once

#include <string>
#include <string_view>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// What tells a map from all others, and loads it: `FILE#NAME`, or the file if there is no name.
inline std::string map_path(const Path& file, std::string_view name) {
    return name.empty() ? utf8(file) : (utf8(file) + '#').append(name);
}

inline std::string map_path(const Scene& scene) { return map_path(scene.file, scene.name); }

/// What people call a map: its name, or else its file's stem.
inline std::string short_name(const Path& file, const std::string& name) {
    return name.empty() ? utf8(file.stem()) : name;
}

inline std::string short_name(const Scene& scene) { return short_name(scene.file, scene.name); }

}  // namespace libmap
