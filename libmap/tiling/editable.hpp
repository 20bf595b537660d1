#pragma once

#include <memory>
#include <optional>

#include "libmap/tiling/layers.hpp"
#include "libmap/tiling/scope.hpp"
#include "libmap/tiling/survey.hpp"

namespace libmap::tiling {

/// The tiles of one layer that the scope and the map's locks let a pass change.
class EditableTiles {
public:
    struct Edit {
        TilePos at;
        std::optional<Tile> was;  ///< In the map's present ids. Unknown in a neighbouring map.
    };

    /// For each of these layers, in their order.
    static std::vector<EditableTiles> of_layers(const Scene& scene, std::span<Layer* const> layers,
                                                const TilingScope& scope,
                                                const Surroundings& surroundings);

    bool is_layer_locked() const { return layer_locked_; }
    bool has_locks() const { return layer_locked_ || locked_->any(); }
    bool is_locked(TilePos tile) const { return layer_locked_ || (*locked_)[tile]; }
    bool is_in_area(TilePos tile) const { return area_.contains(tile); }
    bool may_change(TilePos tile) const { return is_in_area(tile) && !is_locked(tile); }

    /// Whether there is an earlier copy, so that only the places around edits may change.
    bool knows_edits() const { return knows_edits_; }
    /// Null if the tile is as it was in that copy.
    const Edit* edit_at(TilePos tile) const;

private:
    std::shared_ptr<const LockedTiles> locked_;
    bool layer_locked_ = false;
    TileRect area_;
    bool knows_edits_ = false;
    std::vector<Edit> edits_;  ///< In reading order.
};

}  // namespace libmap::tiling
