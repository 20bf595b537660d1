#pragma once

#include "libmap/edit/change.hpp"

namespace libmap::editing {

/// Whether `next` is one more region of the object that made `first`.
bool shares_object(const Region& first, const Region& next);

struct ObjectPosition {
    std::size_t layer = 0;  ///< Among `all_layers`.
    std::size_t position = 0;
};

/// The object that a region follows, or that shows its tile.
std::optional<ObjectPosition> find_object(SceneIndex& index, const Region& region);

// A region that follows an object is changed through that object, along with its other regions.
// These throw if the change cannot be written into the map.
void replace_region(Change& change, std::size_t index, const Region& region);
void remove_regions(Change& change, const std::vector<std::size_t>& positions);

}  // namespace libmap::editing
