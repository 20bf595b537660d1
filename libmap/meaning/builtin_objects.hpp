#pragma once

#include <optional>

#include "libmap/scene/scene.hpp"

// The built-in properties of objects that stand for regions and entities, which can say all that
// the fields of those can. `offset` is that of the object's layer.

namespace libmap {

/// Nothing for an object that is no entity.
std::optional<EntityKind> entity_kind_of(const Object& object);

/// The object must have that kind. Values that are no numbers go to `flaws`.
Region builtin_region(const Object& object, RegionKind kind, const Scene& map, PlanePoint offset,
                      Findings& flaws);
Entity entity_from(const Object& object, EntityKind kind, PlanePoint offset, Findings& flaws);

/// Makes `object` stand for the region or entity, leaving alone what says the right thing already.
void write_builtin_region(const Region& region, const Scene& map, PlanePoint offset,
                          Object& object);
void write_entity(const Entity& entity, PlanePoint offset, Object& object);

/// A box of no size is a point, and one with no width or no height a line.
Shape without_empty_area(Shape shape);

/// Gives an object whose region has the shape `before` the one that makes that `after`.
void reshape(Object& object, const Shape& before, const Shape& after, const Scene& map,
             PlanePoint offset);

/// Sets a property, keeping its type where the value suits that. With no value, removes it.
void put_property(Properties& properties, std::string_view name, std::optional<std::string> value,
                  std::string type = "");

}  // namespace libmap
