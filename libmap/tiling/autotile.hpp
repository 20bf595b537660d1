#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "libmap/tiling/scope.hpp"

namespace libmap {

/// What to do where no tile has the corners that are needed.
enum class MissingTransition : std::uint8_t {
    compose,  ///< Make the tile from those that exist.
    bridge,   ///< Part terrains that have no transition by ones that have; compose what remains.
    error,    ///< Leave the tile, and report it.
};

struct AutotileOptions {
    std::vector<std::string> layers;  ///< Layers or groups. If empty, all but the collision layer.
    std::string terrain_set;          ///< Use only the sets of this name.
    /// Terrains, lowest first. They trade places among themselves; the others keep theirs.
    std::vector<std::string> priority;
    std::uint64_t seed = 0;  ///< For the choice among variants.
    MissingTransition missing = MissingTransition::compose;
    bool redraw = false;  ///< Compose the map's composed tiles anew, from the art as it is now.
    /// Join all tiles whose terrains disagree, by the terrain sets alone, whatever is seen of them.
    bool every_seam = false;
    TilingScope scope;
};

/// What a pass over a map did.
struct TilingResult {
    std::size_t changed_tiles = 0;
    std::size_t composed_tiles = 0;  ///< New ones in the tileset of composed tiles.
    std::size_t blocked_cells = 0;   ///< Newly blocked under walls.
    Findings findings;
    std::size_t changed_objects = 0;  ///< Added or removed by Automapping rules.
    bool kept_to_scope = false;       ///< The pass has looked at its scope; see `keep_to_scope`.
};

/// Lays transition tiles wherever terrains are seen to meet, except on locked tiles and layers.
/// Linear in the number of tiles; a second call changes nothing. Composed tiles are added to the
/// scene as a tileset with embedded art.
TilingResult autotile(Scene& scene, const AutotileOptions& options = {});

}  // namespace libmap
