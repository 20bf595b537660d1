#pragma once

#include <functional>

#include "libmap/formats/io.hpp"

// Between a map as Tiled sees it, all layers and objects, and a scene.

namespace libmap::tiled {

class PictureFiles;

/// Adds the cells, regions, entities and buildings that the map's layers and objects stand for.
/// `place` is the map's.
void add_meaning(Scene& map, const Place& place, const LoadOptions& options, Journal& journal);

/// Takes away the objects, properties, layers and tilesets that only stood for those.
void remove_carriers(Scene& map);

/// Fills `unsaved_objects` with those that `remove_carriers` will take from the user's own layers,
/// and that the map as it is `written` lacks.
void note_unsaved_objects(Scene& map, const Scene& written);

/// The inverse of `add_meaning` and `remove_carriers`. `written` is the map that the scene was read
/// from, after `add_meaning`, or an empty one: whatever it carries already is carried in the same
/// way.
Scene with_carriers(const Scene& scene, const Scene& written, const LoadOptions& options,
                    PictureFiles& pictures);

/// Gives each region, entity and building of the map an object: its own in `written`, or a new one.
/// The objects that `remove_carriers` took must be missing, and the layers there.
void add_carrier_objects(Scene& map, const Scene& written, const LoadOptions& options,
                         PictureFiles& pictures);

/// Whether the object stands for a region that is written back from its own fields.
bool stands_for_own_region(const Object& object, const Scene& map);

/// Tells the objects that only stand for a region, entity or building of the map.
std::function<bool(const Object&)> carrier_test(const Scene& map);

}  // namespace libmap::tiled
