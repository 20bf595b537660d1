#pragma once

#include "tests/support/support.hpp"

namespace test {

/// Adds a region over some cells, numbered in the order of adding.
inline libmap::Region& add_place(libmap::Scene& scene, libmap::RegionKind kind, std::string name,
                                 libmap::CellRect cells) {
    return scene.regions.emplace_back(
        libmap::Region{.object = static_cast<int>(scene.regions.size()) + 1,
                       .kind = kind,
                       .name = std::move(name),
                       .shape = shape_of(scene.projection, cells)});
}

}  // namespace test
