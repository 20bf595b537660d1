#pragma once

#include "libmap/sim/simulation.hpp"
#include "tests/support/worlds.hpp"

namespace test {

/// A map of cells only, a `clutter` share of them blocked.
inline libmap::Scene field(libmap::TileRect bounds, libmap::Projection projection = {},
                           double clutter = 0) {
    libmap::Scene scene;
    scene.projection = projection;
    scene.bounds = bounds;
    scene.cells = libmap::Cells(cell_bounds(scene));
    libmap::Random random(5);
    for (const auto cell : scene.cells.bounds()) {
        scene.cells.walk_blocked().set(cell, random.chance(clutter));
    }
    return scene;
}

/// One of each kind of grid.
inline std::vector<libmap::Projection> projections() {
    using libmap::Orientation;
    return {{},
            {Orientation::isometric, {80, 40}, 2},
            {Orientation::staggered, {64, 32}},
            {Orientation::hexagonal, {32, 32}, 1, true, false, 16}};
}

/// The actors that a client knows, with where it believes them to be, by rising id.
using Knowledge = std::vector<std::pair<libmap::ActorId, libmap::PixelPos>>;

inline Knowledge knowledge_of(const libmap::sim::Client& client) {
    Knowledge knowledge;
    client.known().for_each([&](libmap::ActorId actor, const libmap::sim::Sighting& sighting) {
        knowledge.emplace_back(actor, sighting.pixel);
    });
    std::sort(knowledge.begin(), knowledge.end());
    return knowledge;
}

}  // namespace test
