#pragma once

#include <map>
#include <vector>

#include "libmap/layouts/corner_reading.hpp"

// From what each spot of each tile looks like to the tiles of a terrain set.

namespace libmap::layouts {

struct Guess {
    WangId id{};
    bool unsure = false;
    bool ornament = false;  ///< A plain tile with something on it, such as a cactus.
    bool lone = false;
};

struct GuessedSet {
    TerrainKind kind = TerrainKind::corner;
    std::map<int, Guess> tiles;
    std::vector<int> left_out;  ///< They may belong to the set, but would risk a seam.
};

/// What is known of a sheet before any tile has an id.
struct SheetEvidence {
    const CutSheet* sheet = nullptr;
    std::vector<TileEvidence> tiles;
    std::vector<std::array<int, 8>> corners;  ///< See `read_corners`.
    std::map<int, int> plain_tiles;           ///< Those that the user gave, with their terrains.
};

/// The tiles that are transitions or plain, without decoration.
GuessedSet guess_corner_set(const SheetEvidence& evidence);

/// A set of blobs or roads. It has no tiles unless enough of them show a terrain that crosses the
/// middle of an edge and leaves both its corners, which no tile of a corner set does.
GuessedSet guess_blob_set(const SheetEvidence& evidence);

}  // namespace libmap::layouts
