#pragma once

#include <optional>

#include "libmap/scene/scene.hpp"

// How many cells lie along a tile's side is a property of the map, or else of its tilesets.

namespace libmap::tiled {

inline constexpr std::string_view cells_per_tile_key = "tilewright:cells-per-tile";

Property cells_per_tile_property(int count);

/// What a map's or tileset's properties say. Throws an `Error` if that is no fit number.
std::optional<int> stated_cells_per_tile(const Properties& properties, const Place& place);

/// What the map says, else what its tilesets say, else 1. Throws an `Error` if they disagree.
int read_cells_per_tile(const Scene& map, const Place& place);

/// Whether the map would be read with the cells that it has, if it did not state them itself.
bool tilesets_imply_cells_per_tile(const Scene& map);

}  // namespace libmap::tiled
