#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/image/image.hpp"
#include "libmap/nav/route_finder.hpp"

namespace libmap {

/// What was found out about walking on a map.
struct WalkReport {
    const Scene& scene;
    const Areas& areas;
    std::span<const Route> routes;
    const Findings& findings;
    std::vector<std::string> collision_layers;  ///< Not drawn, since the cells say the same.
};

/// The map's art, or else its cells, with each area in a colour, the regions, the routes and the
/// findings. `size` is the longer side in pixels; with 0, one is chosen that shows single cells.
Image walk_picture(const WalkReport& report, int size = 0, int threads = 1);

/// The same as lines for a terminal. Of a large map, it shows the part around the first finding or
/// route.
std::string walk_text(const WalkReport& report, bool colour);

}  // namespace libmap
