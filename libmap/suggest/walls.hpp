#pragma once

#include "libmap/suggest/wall_sources.hpp"

namespace libmap::suggest {

struct Walls {
    std::string entries;                     ///< `[[cells]]`, with their comments.
    std::vector<std::string> drawn_markers;  ///< Layers that are no art, and are not hidden.
};

/// What blocks is what players keep off. `probes` is how many places they are known to stand on.
Walls choose_walls(const WallTallies& tallies, std::size_t probes, std::size_t maps);

}  // namespace libmap::suggest
