#pragma once

#include "libmap/scene/properties.hpp"

namespace libmap {

/// Whether a tile's or a terrain's properties call it solid, by either of the usual names.
inline bool says_solid(const Properties& properties) {
    return has_flag(properties, "solid") || has_flag(properties, "collides");
}

}  // namespace libmap
