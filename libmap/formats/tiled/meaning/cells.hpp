#pragma once

#include "libmap/formats/io.hpp"

namespace libmap::tiled {

/// The cells that a map's layers, tiles, properties and buildings describe; none if they say
/// nothing about walking. `place` is the map's.
Cells read_cells(const Scene& map, const LoadOptions& options, const Place& place, Findings& flaws);

/// For each of `all_layers`, whether `read_cells` can do without its tiles.
std::vector<bool> layers_without_cells(const Scene& map, const LoadOptions& options);

/// Paints the map's collision layer, and adds properties for the rest, until it describes `cells`.
/// A cell that is still as it was `read` is left to follow its tiles.
void write_cells(Scene& map, const Cells& cells, const Cells& read, const LoadOptions& options);

}  // namespace libmap::tiled
