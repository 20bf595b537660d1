#pragma once

#include <optional>

#include "libmap/meaning/layers.hpp"
#include "libmap/meaning/tile_effects.hpp"

// From content to cells. Nothing else turns tiles or objects into cells.

namespace libmap {

/// Whether the conventions find anything in the scene that could speak of walking.
bool describes_cells(const Scene& scene);

/// For each of `all_layers`, whether its tiles can make a difference to the cells.
std::vector<bool> layers_with_cells(const Scene& scene);

/// The cells that the scene's content describes by its conventions; none unless `describes_cells`.
/// `place` is the map's. Throws an `Error` if the content cannot be understood.
Cells read_cells(const Scene& scene, const Place& place, Findings& flaws);

/// The same for a part of the map, at a cost that follows its size and the number of objects. The
/// result has a rim of one cell more, whose barred sides are not to be relied on.
Cells read_cells(const Scene& scene, CellRect area);

/// Something that has a say about a cell.
struct CellCause {
    const CellEntry* entry = nullptr;
    const Layer* layer = nullptr;
    const Object* object = nullptr;  ///< Null for a tile on a tile layer.
    Tile tile;
    TileEffect effect;
};

/// What the content says of one cell, in the order in which it applies: the last has the last word.
std::vector<CellCause> causes_of(const Scene& scene, CellPos cell);

}  // namespace libmap
