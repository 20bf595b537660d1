#pragma once

#include "libmap/suggest/doors.hpp"

namespace libmap::suggest {

/// The `[[portals]]` of the kinds that are doors, and comments on those that are not.
std::string portal_entries(const Evidence& evidence, std::span<const DoorKind> kinds);

/// The `[world]` table that those need; empty if they need none.
std::string world_table(const Evidence& evidence, std::span<const DoorKind> kinds);

}  // namespace libmap::suggest
