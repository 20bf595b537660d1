#pragma once

#include "libmap/formats/tiled/read/reading.hpp"

namespace libmap::tiled {

/// The property that tells how many tiles a sheet has whose last row is not full.
inline constexpr std::string_view used_tiles_key = "tilewright:tile-count";

/// The tileset in a file of its own. It is parsed once for all who share the cache, and each of
/// them is told what was found.
/// Its classes are those of `map_project`, or without one those of its own nearest project.
std::shared_ptr<const Tileset> read_tileset_file(const Path& file, const LoadOptions& options,
                                                 Journal& journal, Findings& flaws,
                                                 const Path& map_project = {});

/// The <tileset> of a map or template, which holds a tileset or refers to one.
TilesetUse read_tileset_use(const Node& node, const Reading& reading);

/// A tileset's Wang sets. Terrain types from before Tiled 1.5 become one more.
std::vector<TerrainSet> read_terrain_sets(const Node& tileset, const Reading& reading);

}  // namespace libmap::tiled
