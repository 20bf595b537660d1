#pragma once

#include <optional>

#include "libmap/scene/scene.hpp"

// Objects that stand for regions and entities. `offset` is that of the object's layer.

namespace libmap::tiled {

/// Nothing for an object that is no region.
std::optional<RegionKind> region_kind_of(const Object& object, const Scene& map);
std::optional<EntityKind> entity_kind_of(const Object& object);

/// The object must have that kind. Values that are no numbers go to `flaws`.
Region region_from(const Object& object, RegionKind kind, const Scene& map, PlanePoint offset,
                   Findings& flaws);
Entity entity_from(const Object& object, EntityKind kind, PlanePoint offset, Findings& flaws);

/// Makes `object` stand for the region or entity, leaving alone what says the right thing already.
void express(const Region& region, const Scene& map, PlanePoint offset, Object& object);
void express(const Entity& entity, PlanePoint offset, Object& object);

}  // namespace libmap::tiled
