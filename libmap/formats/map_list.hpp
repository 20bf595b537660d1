#pragma once

#include <optional>
#include <vector>

#include "libmap/formats/io.hpp"

namespace libmap {

/// A map that a command-line argument stands for.
struct MapEntry {
    Path file;
    Path relative;  ///< From the folder or world that was named; a single file's own name.
    Path world;     ///< The Tiled `.world` that lists the map, if one does…
    std::optional<PixelPos> position;  ///< …and where it puts the map's top left.
};

/// The maps that a path stands for: itself, those that a `.world` lists, or those in a folder and
/// below it, sorted. In a folder, files that are no maps or belong to another are left out; a
/// damaged file with a map's extension is listed, so that it gets reported.
std::vector<MapEntry> list_maps(const Path& path, Journal& journal);

}  // namespace libmap
