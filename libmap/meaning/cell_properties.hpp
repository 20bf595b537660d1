#pragma once

#include <optional>
#include <string>

#include "libmap/core/geometry.hpp"
#include "libmap/scene/conventions.hpp"

// What art says about walking and flying over it: the same for loading, painting and generating.

namespace libmap {

/// What the properties of a tile, a terrain or a shape say about cells. A value that is neither yes
/// nor no says nothing.
struct CellProperties {
    std::optional<bool> walkable;
    std::optional<bool> solid;  ///< Also called `collides`.
    std::optional<bool> flyable;
    const Property* height = nullptr;  ///< One of those that were read.

    bool blocks_walking() const { return walkable == false || solid == true; }
    bool blocks_flying() const { return !flyable.value_or(solid != true); }
};

CellProperties cell_properties(const Properties& properties, const Conventions& conventions);

}  // namespace libmap
