#pragma once

#include <span>
#include <vector>

#include "libmap/scene/scene.hpp"
#include "libmap/tiling/compose/coverage.hpp"

namespace mapinfo {

struct ChartedPalette {
    libmap::tiling::Palette palette;
    std::vector<libmap::tiling::PairCoverage> pairs;
};

/// A captioned sample of each pair. `empty` is the map that the palettes are of. Throws an `Error`
/// at `place` if there are no pairs, or too many.
libmap::Image draw_chart(const libmap::Scene& empty, std::span<const ChartedPalette> palettes,
                         const libmap::Place& place);

}  // namespace mapinfo
