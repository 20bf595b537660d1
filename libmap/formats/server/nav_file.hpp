#pragma once

#include "libmap/formats/format.hpp"

namespace libmap {

/// A grid of open and blocked cells. See docs/formats/scn.md.
extern const Format nav_format;

namespace server {

/// The scene in the bytes of a `.nav` file, which it keeps as a source.
Scene decode_nav(const Path& path, const std::string& name, const Bytes& bytes);

/// Where one can walk in the scene, as a `.nav` file.
Bytes encode_nav(const Scene& scene);

}  // namespace server

}  // namespace libmap
