#pragma once

#include "libmap/scene/auto_layer.hpp"
#include "libmap/tiling/autotile.hpp"
#include "libmap/tiling/scope.hpp"

namespace libmap {

/// Brings the stored tiles of one map's auto-layers up to date with their rules.
class AutoLayerRenewal {
public:
    /// `layers` names those that may change; if it is empty, all may. The scope is that of the
    /// cells for which tiles are laid, wherever those end up.
    AutoLayerRenewal(const Scene& scene, std::vector<std::string> layers, const TilingScope& scope,
                     int threads);

    /// Returns whether the layer's tiles have changed.
    bool renew(AutoLayer& layer);

    /// With a `stale-auto-tiles` finding for each rule whose tiles changed.
    TilingResult result() &&;

private:
    /// The scene's tile at the middle of one of the layer's cells, given by its number.
    TilePos tile_at(const AutoLayer& layer, int cell) const;
    void keep_outside_scope(const AutoLayer& layer, std::vector<PlacedTile>& tiles) const;
    void report(const AutoLayer& layer, const std::vector<PlacedTile>& tiles);

    Projection projection_;
    std::vector<std::string> layers_;
    std::vector<std::string> skipped_;
    std::vector<std::string> seen_;
    Grid<std::uint8_t, TileSpace> in_scope_;  ///< Empty if all tiles are.
    int threads_;
    TilingResult result_;
};

}  // namespace libmap
