#pragma once

#include <string_view>

#include "libmap/scene/scene.hpp"

// What is particular to version 1. Nothing here changes when a field is added.
namespace libmap::scene_file {

// How many fields each record has in version 1, which stores no lengths. Every later file has at
// least these.
constexpr int first_fields(const void* /*later_record*/) { return 0; }
constexpr int first_fields(const Size* /*tag*/) { return 2; }
constexpr int first_fields(const Rgba* /*tag*/) { return 4; }
constexpr int first_fields(const Tile* /*tag*/) { return 1; }
constexpr int first_fields(const Frame* /*tag*/) { return 2; }
constexpr int first_fields(const Place* /*tag*/) { return 2; }
constexpr int first_fields(const Target* /*tag*/) { return 3; }
constexpr int first_fields(const Source* /*tag*/) { return 3; }
constexpr int first_fields(const TilesetUse* /*tag*/) { return 2; }
constexpr int first_fields(const Building* /*tag*/) { return 4; }
constexpr int first_fields(const Property* /*tag*/) { return 4; }
constexpr int first_fields(const Projection* /*tag*/) { return 6; }
constexpr int first_fields(const Shape* /*tag*/) { return 6; }
constexpr int first_fields(const Terrain* /*tag*/) { return 5; }
constexpr int first_fields(const TerrainSet* /*tag*/) { return 6; }
constexpr int first_fields(const TileInfo* /*tag*/) { return 7; }
constexpr int first_fields(const AllowedTurns* /*tag*/) { return 4; }
constexpr int first_fields(const Tileset* /*tag*/) { return 19; }
constexpr int first_fields(const Object* /*tag*/) { return 8; }
constexpr int first_fields(const Layer* /*tag*/) { return 17; }
constexpr int first_fields(const BuildingArt* /*tag*/) { return 10; }
constexpr int first_fields(const Region* /*tag*/) { return 10; }
constexpr int first_fields(const Entity* /*tag*/) { return 10; }
constexpr int first_fields(const Finding* /*tag*/) { return 9; }
constexpr int first_fields_of_chunk(std::string_view tag) { return tag == "HEAD" ? 8 : 1; }

/// Version 1 keeps some settings among the sources. This moves them to their fields.
void migrate_sources(Scene& scene);

}  // namespace libmap::scene_file
