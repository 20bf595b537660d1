#pragma once

#include "libmap/edit/change.hpp"

namespace libmap::editing {

/// Replaces or removes the region at `index`. One that follows an object is changed through that
/// object, along with its other regions. Throws if the change cannot be written into the map.
void replace_region(Change& change, std::size_t index, std::optional<Region> region);

}  // namespace libmap::editing
