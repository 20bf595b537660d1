#pragma once

#include <vector>

#include "libmap/core/grid.hpp"

namespace libmap {

/// Bands of whole rows, from the top, outside which the grid holds only `T{}`.
template <class T, class Space>
std::vector<Rect<Space>> touched_rows(const Grid<T, Space>& grid) {
    const Rect<Space> all = grid.bounds();
    std::vector<Rect<Space>> bands;
    for (int y = all.y; y < all.bottom(); ++y) {
        if (grid.is_untouched(y)) continue;
        if (bands.empty() || bands.back().bottom() != y) bands.push_back({all.x, y, all.width, 0});
        ++bands.back().height;
    }
    return bands;
}

}  // namespace libmap
