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

/// For formats that cannot keep them: notes in the journal if the scene came from a `.nav` that
/// blocks cells with values above 1.
void note_nav_values(const Scene& scene, std::string_view format, const Output& output);

}  // namespace server

}  // namespace libmap
