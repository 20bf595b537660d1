#pragma once

#include <memory>
#include <string_view>

#include "libmap/scene/tileset.hpp"

namespace libmap::tiled {

/// How a map refers to the tileset for Automapping rules, which is in Tiled itself and in no file.
inline constexpr std::string_view rule_tileset_reference = ":/automap-tiles.tsx";

/// Whether `reference` names that tileset, in any of the ways in which Qt spells a resource.
bool names_rule_tileset(std::string_view reference);

/// Its five tiles have Tiled's ids and `MatchType` properties, and pictures of our own.
const std::shared_ptr<const Tileset>& rule_tileset();

}  // namespace libmap::tiled
