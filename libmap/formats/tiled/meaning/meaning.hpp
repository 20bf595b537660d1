#pragma once

#include <functional>

#include "libmap/formats/io.hpp"

// Between a map as Tiled sees it, all layers and objects, and a scene. A marker is an object, layer
// or property that is there only to say where a region, an entity or a building is.

namespace libmap::tiled {

class PictureFiles;

/// Adds the cells, regions, entities and buildings that the map's layers and objects stand for.
/// `place` is the map's.
void add_meaning(Scene& map, const Place& place, const LoadOptions& options, Journal& journal);

/// Takes away the objects, properties, layers and tilesets that only stood for those.
void remove_markers(Scene& map);

/// Fills `unsaved_objects` with those that `remove_markers` will take from the user's own layers,
/// and that the map as it is `written` lacks.
void note_unsaved_objects(Scene& map, const Scene& written);

/// The inverse of `add_meaning` and `remove_markers`. `written` is the map that the scene was read
/// from, after `add_meaning`, or an empty one: whatever it marks already is marked in the same
/// way.
Scene with_markers(const Scene& scene, const Scene& written, const LoadOptions& options,
                   PictureFiles& pictures);

/// Gives each region, entity and building of the map an object: its own in `written`, or a new one.
/// The objects that `remove_markers` took must be missing, and the layers there.
void add_marker_objects(Scene& map, const Scene& written, const LoadOptions& options,
                        PictureFiles& pictures);

/// Whether the object stands for a region that is written back from its own fields.
bool stands_for_own_region(const Object& object, const Scene& map);

/// Tells the objects that only stand for a region, entity or building of the map.
std::function<bool(const Object&)> marker_test(const Scene& map);

}  // namespace libmap::tiled
