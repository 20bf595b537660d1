#pragma once

#include "libmap/formats/format.hpp"

namespace libmap {

/// A server's regions on their own: a scene with no cells. See docs/formats/rgn.md.
extern const Format rgn_format;

namespace server {

/// Gives the scene the regions in the bytes of a `.rgn` file, and keeps these as a source.
void read_regions(Scene& scene, const Path& path, const std::string& name, const Bytes& bytes);

/// The scene's regions as a `.rgn` file. Throws if a name does not fit its field.
Bytes encode_regions(const Scene& scene);

}  // namespace server

}  // namespace libmap
