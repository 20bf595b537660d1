#pragma once

#include "libmap/meaning/subject.hpp"

// From content to regions.

namespace libmap {

/// "3,4", also in brackets. Nothing if it is no pair of numbers that a map could hold.
std::optional<PlanePoint> parse_pair(std::string_view text);

/// The regions that an object or a tile stands for: none, one, or a portal for each property that
/// matches. A tile's have no shape yet. Values that are no numbers go to `flaws`.
std::vector<Region> regions_of(const Subject& subject, Findings& flaws);

bool is_region(const Subject& subject);

/// The regions of all the scene's objects and tiles, in their order.
///
/// With the built-in conventions their origin is `own`, for a region can then say all that its
/// object does, and a reader takes the object away. With any others the objects stay, and the
/// regions follow them.
std::vector<Region> read_regions(const Scene& scene, Findings& flaws);

/// Makes anew the regions that follow objects and tiles, and keeps the others.
void renew_regions(Scene& scene);

}  // namespace libmap
