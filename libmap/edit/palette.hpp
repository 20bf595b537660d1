#pragma once

#include "libmap/edit/editor.hpp"
#include "libmap/edit/scene_index.hpp"

// The art that commands can name: the map's own, and the palette's if that fits the map's grid.
namespace libmap::editing {

enum class ArtKind : std::uint8_t { terrain, wall, building };

/// Sorted, each once.
std::vector<std::string> art_names(const Scene& scene, const EditOptions& options, ArtKind kind);

/// The tileset that the scene must take on to have this terrain or wall style; null if it has it.
/// An empty name means any. Throws an `Error` that lists the names if there is no such art.
std::shared_ptr<const Tileset> tileset_to_add(const Scene& scene, const EditOptions& options,
                                              ArtKind kind, std::string_view name);

/// Throws an `Error` that lists the names if there is no such building.
std::shared_ptr<const BuildingArt> find_building_art(SceneIndex& index, const EditOptions& options,
                                                     std::string_view name);

}  // namespace libmap::editing
