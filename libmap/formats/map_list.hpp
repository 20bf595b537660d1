#pragma once

#include <functional>
#include <string>
#include <vector>

#include "libmap/formats/format.hpp"
#include "libmap/scene/map_path.hpp"

// From the paths that people name to the maps that those stand for.

namespace libmap {

using FileFilter = std::function<bool(const Path& file)>;

/// The maps that a path stands for: those that a file holds or lists, the one that `FILE#NAME`
/// picks, or those in a folder and below it, sorted. In a folder, files that are no maps, that
/// belong to another or that `leaves_out` picks are left out; a damaged file with a map's extension
/// is listed, so that it gets reported.
std::vector<MapEntry> list_maps(const Path& path, Journal& journal, const LoadOptions& options = {},
                                const FileFilter& leaves_out = {});

/// The one map that a file or `FILE#NAME` stands for. Throws if there are more, or none.
MapEntry find_map(const Path& path, const LoadOptions& options, Journal& journal);

/// Reads a listed map. With one cache for the listing and the maps, a file that they share is read
/// once.
LoadedScene load_map(const MapEntry& map, const LoadOptions& options, Journal& journal);

/// The relative path of a file for this map alone: `FILE-STEM/NAME.EXTENSION` if it shares its own.
Path own_file_of(const MapEntry& map);

}  // namespace libmap
