#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/report/atlas/site.hpp"
#include "libmap/world/world.hpp"

namespace libmap {

struct AtlasMap {
    RenderOptions render;
    std::uint64_t content = 0;         ///< A hash that changes whenever the map's layers or art do.
    std::string world;                 ///< The same for maps whose positions go together.
    std::optional<PixelPos> position;  ///< In that world, for a scene that has none of its own.
    std::span<const Finding> findings;
};

struct Atlas {
    std::string title;
    const World* world = nullptr;
    std::vector<AtlasMap> maps;        ///< One for each of the world's.
    std::span<const Finding> general;  ///< Those that belong to no map.
    int threads = 1;
};

struct AtlasOutcome {
    std::size_t drawn = 0;          ///< The other maps' pictures were up to date.
    std::vector<Error> art_errors;  ///< Of the maps that are shown by their cells instead.
};

/// Writes a site on which to browse a world. Each map has a pyramid and a script of details in a
/// folder of its own, which the page loads when it comes near. One more pyramid shows them all.
AtlasOutcome write_atlas(const Site& site, const Atlas& atlas);

}  // namespace libmap
