#include "libmap/tiling/editable.hpp"

#include <algorithm>

#include "libmap/tiling/changes.hpp"

namespace libmap::tiling {

std::vector<EditableTiles> EditableTiles::of_layers(const Scene& scene,
                                                    std::span<Layer* const> layers,
                                                    const TilingScope& scope,
                                                    const Surroundings& surroundings) {
    const auto locked = std::make_shared<const LockedTiles>(scene, scene.bounds);
    std::vector<EditableTiles> all(layers.size());
    for (std::size_t i = 0; i < layers.size(); ++i) {
        all[i].locked_ = locked;
        all[i].layer_locked_ =
            is_or_lies_in(scene, *layers[i], [](const Layer& layer) { return layer.locked; });
        all[i].area_ = tiles_in_scope(scene, scope);
        all[i].knows_edits_ = scope.since != nullptr;
    }
    if (scope.since == nullptr) return all;

    const TileTranslation in_present_ids(*scope.since, scene);
    const auto changes = changed_tiles(*scope.since, scene);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        std::vector<Edit>& edits = all[i].edits_;
        const auto own = std::ranges::find(changes, layers[i], &LayerChanges::layer);
        if (own != changes.end()) {
            for (const TilePos at : own->tiles)
                edits.push_back({at, in_present_ids(own->earlier_tile(at))});
        }
        for (const BorrowedTile& tile : surroundings.beside(*layers[i])) {
            if (tile.edited) edits.push_back({tile.at, std::nullopt});
        }
        std::sort(edits.begin(), edits.end(),
                  [](const Edit& a, const Edit& b) { return a.at < b.at; });
    }
    return all;
}

const EditableTiles::Edit* EditableTiles::edit_at(TilePos tile) const {
    const auto found = std::partition_point(edits_.begin(), edits_.end(),
                                            [&](const Edit& edit) { return edit.at < tile; });
    return found != edits_.end() && found->at == tile ? &*found : nullptr;
}

}  // namespace libmap::tiling
