#pragma once

#include <array>
#include <vector>

#include "libmap/layouts/cut_sheet.hpp"

namespace libmap::layouts {

/// How unlike one spot of a tile is to each terrain: first to none, then by their numbers.
using Unlikeness = std::vector<int>;
/// By the positions of a `WangId`, then the middle. All are empty for a blank tile.
using TileEvidence = std::array<Unlikeness, 9>;

/// In place of a terrain's number: something that is not clear, and none of the terrains.
inline constexpr int unknown_terrain = -1;

/// The likest terrain, or `unknown_terrain`.
int likest_terrain(const Unlikeness& unlikeness);

/// Whether one picture runs on from a tile into the one beyond this edge.
bool runs_on(const Image& tile, const Image& next, int edge);

/// The terrain at each corner of each tile, by the positions of a `WangId`. Artists draw
/// transitions as one picture, so if `use_neighbours`, corners at which that picture runs on from
/// tile to tile are decided together.
std::vector<std::array<int, 8>> read_corners(const CutSheet& sheet,
                                             const std::vector<TileEvidence>& evidence,
                                             bool use_neighbours);

}  // namespace libmap::layouts
