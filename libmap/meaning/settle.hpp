#pragma once

#include "libmap/scene/scene.hpp"

// A chain of tools gives the same through pipes as with the map saved and loaded between them.

namespace libmap {

/// What `settle` needs to know of a scene from before it was changed.
struct AsLoaded {
    AsLoaded() = default;
    explicit AsLoaded(const Scene& scene);

    Cells cells;
    std::vector<Region> flawed_regions;
};

/// Brings a changed scene to where saving and loading it would: its cells and new regions are
/// written into its content, and its flaws are those that it still has. Throws an `Error` where
/// saving would.
void settle(Scene& scene, const AsLoaded& loaded);

}  // namespace libmap
