#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/core/finding.hpp"
#include "libmap/scene/tileset.hpp"

// From a bare sheet of tiles to a tileset with terrain sets.

namespace libmap {

struct NamedTerrain {
    std::string name;
    std::optional<int> tile;  ///< A plain tile of it, by its number in the sheet.
};

struct SheetOptions {
    std::string name;  ///< Of the tileset.
    Size tile;         ///< Pixels, as are the next two.
    int margin = 0;
    int spacing = 0;
    std::string layout;  ///< One of `layout_names`.
    /// Those without a tile go to the blocks in reading order, and then to the blocks' grounds.
    std::vector<NamedTerrain> terrains;
    std::vector<TilePos> blocks;  ///< The top left tile of each. If empty, they are sought.
    int frames = 1;               ///< So many blocks side by side are one animation.
    int frame_milliseconds = 250;
};

struct ImportedSheet {
    /// It refers to the sheet itself, unless tiles had to be made; then its picture is embedded.
    Tileset tileset;
    int made_tiles = 0;
    std::vector<TilePos> blocks;
    std::vector<int> unsure_tiles;  ///< Tagged or not, they are worth a look.
    Findings findings;
};

/// The fixed layouts, and then "detect", which reads each tile's terrains from its pixels.
std::vector<std::string> layout_names();

/// Linear in the sheet's pixels. Throws an `Error` if it cannot be read or does not have the
/// layout; that error names the layouts that it would fit.
ImportedSheet import_sheet(const Picture& sheet, const SheetOptions& options);

}  // namespace libmap
