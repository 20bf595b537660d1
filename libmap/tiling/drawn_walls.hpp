#pragma once

#include <span>

#include "libmap/tiling/editable.hpp"
#include "libmap/tiling/sight.hpp"
#include "libmap/tiling/wall_styles.hpp"

namespace libmap::tiling {

/// The walls of a layer as the artist left them, and the piece that each is to have.
class DrawnWalls {
public:
    /// `readings` are by the survey's numbers.
    DrawnWalls(const Scene& scene, const Layer& layer, const Survey& survey,
               std::span<const WallReading> readings, const Surroundings& surroundings,
               const EditableTiles& editable);

    /// Whether the tile or one beside it was edited. True if there is no earlier copy.
    bool is_near_edit(TilePos tile) const;

    /// The piece that meets the neighbouring walls. Unless `every_seam`, it also keeps the arms
    /// that lead into something else, and two finished walls that lie side by side stay apart.
    int piece_for(TilePos tile, bool every_seam) const;

private:
    WallReading at(TilePos tile) const { return readings_[survey_.numbers[tile]]; }
    bool is_edited(TilePos tile) const { return editable_.edit_at(tile) != nullptr; }
    bool leads_somewhere(TilePos tile, int side) const;
    int meant_arms(TilePos tile) const;
    bool is_finished(TilePos tile) const;

    const Survey& survey_;
    std::span<const WallReading> readings_;
    const EditableTiles& editable_;
    Lattice lattice_;
    Sight sight_;
    bool infinite_;
    std::vector<bool> fills_;  ///< By the survey's numbers.
    bool may_hold_ground_;
};

}  // namespace libmap::tiling
