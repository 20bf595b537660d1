#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// The part of a map that the user lets a pass change.
struct TilingScope {
    std::optional<CellRect> area;          ///< Only the tiles that hold one of these cells.
    std::vector<std::string> skip_layers;  ///< Layers or groups, in any letter case.
    const Scene* since = nullptr;          ///< Only around the tiles that differ from this copy.

    bool is_whole_map() const { return !area && skip_layers.empty() && since == nullptr; }
};

TileRect tiles_in_scope(const Scene& scene, const TilingScope& scope);
bool is_skipped(const Scene& scene, const Layer& layer, const TilingScope& scope);

/// For a pass that does not look at the scope itself: takes back what it changed outside, and lets
/// the cells follow. "Around" an edit is within two tiles of it, on any layer. Returns how many
/// tiles were taken back.
std::size_t keep_to_scope(Scene& scene, const Scene& before, const TilingScope& scope);

}  // namespace libmap
