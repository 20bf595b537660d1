#pragma once

#include <utility>
#include <vector>

#include "libmap/core/geometry.hpp"

namespace libmap {

/// Covers the points of `area` whose `kind_at` is not 0 with rectangles of one kind each, in
/// reading order. Runs in a row are joined with equal runs below them. Linear in the area.
template <class Space, class KindAt>
std::vector<std::pair<Rect<Space>, int>> rectangles_of(Rect<Space> area, const KindAt& kind_at) {
    std::vector<std::pair<Rect<Space>, int>> rectangles;
    if (area.empty()) return rectangles;
    std::vector<int> last_starting_at(area.width, -1);
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x, end = x + 1; x < area.right(); x = end++) {
            const int kind = kind_at(Point<Space>{x, y});
            if (kind == 0) continue;
            while (end < area.right() && kind_at(Point<Space>{end, y}) == kind) ++end;
            int& last = last_starting_at[x - area.x];
            if (last >= 0 && rectangles[last].second == kind &&
                rectangles[last].first.right() == end && rectangles[last].first.bottom() == y) {
                ++rectangles[last].first.height;
            } else {
                last = static_cast<int>(rectangles.size());
                rectangles.push_back({{x, y, end - x, 1}, kind});
            }
        }
    }
    return rectangles;
}

}  // namespace libmap
