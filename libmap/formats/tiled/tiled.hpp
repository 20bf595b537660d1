#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "libmap/formats/format.hpp"

// The files of the Tiled editor. They pass through three stages, each in a folder:
//   syntax/          bytes <-> a tree of elements, the same for XML and JSON
//   read/, write/    elements <-> layers, objects and tilesets
//   meaning/         layers and objects <-> cells, regions, entities and buildings

namespace libmap {

extern const Format tmx_format;
extern const Format tmj_format;
/// Lists the maps that a .world names, then those that its patterns find, by name.
extern const Format world_format;

/// The scene as it would be if it were saved as a Tiled map and loaded under other conventions.
/// The options' cache must not be null.
Scene read_again_as_tiled(const Scene& scene, const SharedConventions& conventions,
                          const LoadOptions& options);

/// Lets `edit` change the map as Tiled shows it, with an object for each region and entity, and
/// then reads those and the cells again. The options' cache may be null.
void edit_as_in_tiled(Scene& scene, const LoadOptions& options,
                      const std::function<void(Scene& content)>& edit);

/// A Tiled map with every object in its layer, and with no cells, regions or entities. The
/// options' cache may be null.
Scene read_tiled_content(const Path& file, const LoadOptions& options, Journal& journal);

/// Reads a .tsx or .tsj. The options' cache may be null.
std::shared_ptr<const Tileset> read_tileset(const Path& file, const LoadOptions& options,
                                            Journal& journal);

/// A tileset as a .tsx or .tsj, by the extension of `file`; then its embedded pictures as PNGs.
std::vector<FileContent> encode_tileset(const Tileset& tileset, const Path& file, Journal& journal);

}  // namespace libmap
