#pragma once

#include "libmap/report/atlas/atlas.hpp"

// What an atlas tells besides its pictures. The scripts in `report/web` read it.

namespace libmap {

/// A map's `rows` of areas, `barred` sides and `regions`, with outlines in the picture of `view`.
SiteJson map_details(const World& world, int map, const View& view);

/// For the search: each region of those details as its map's number, kind, name and cell.
SiteJson region_list(std::span<const SiteJson> regions_by_map);

SiteJson finding_list(const Atlas& atlas);

}  // namespace libmap
