#pragma once

#include <vector>

#include "libmap/core/file.hpp"
#include "libmap/formats/io.hpp"
#include "libmap/image/writers.hpp"
#include "libmap/scene/assets.hpp"

namespace libmap {

/// Reads a folder of terrain sheets (`element/`), walls and buildings (`build/`), as described in
/// docs/formats/assets.md. Tiles are embedded; a building's pictures are decoded when first needed.
/// Throws an `Error` that names the file at fault.
Assets read_assets(const Path& folder, const LoadOptions& options, Journal& journal);

/// The files, unwritten, of a folder that reads back as `assets`. In BMP, which has only a key
/// colour, each pixel becomes either clear or opaque.
std::vector<FileContent> encode_assets(const Assets& assets, const Path& folder,
                                       PictureFormat format = PictureFormat::png);

}  // namespace libmap
