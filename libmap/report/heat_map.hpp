#pragma once

#include <string>
#include <vector>

#include "libmap/render/render.hpp"

namespace libmap {

/// An amount that is spread over a map, in square blocks of cells.
struct Heat {
    int block = 1;  ///< The side of a block, in cells. Block (0,0) starts at the map's first cell.
    Grid<double, CellSpace> amounts;   ///< Of each block; none is negative.
    std::vector<std::string> caption;  ///< Lines above the legend, which gives amounts per cell.
    std::vector<std::pair<CellPos, std::string>> marks;  ///< Places to point out by name.
};

/// The map in grey, with the amounts laid over its open cells in colour, smoothed a little.
Canvas draw_heat_map(const Scene& scene, const Heat& heat, const RenderOptions& options);

}  // namespace libmap
