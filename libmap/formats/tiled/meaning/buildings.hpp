#pragma once

#include <map>
#include <optional>

#include "libmap/formats/io.hpp"

// A building is a tile object. Its tile shows it whole, and has the rest of its art as properties.

namespace libmap::tiled {

class PictureFiles;

/// Finds the buildings among a map's objects.
class BuildingReader {
public:
    BuildingReader(const Scene& map, const LoadOptions& options, Journal& journal)
        : map_(map), options_(options), journal_(journal) {}

    /// Nothing for an object that is no building, or one that was flipped, turned or scaled.
    std::optional<Building> read(const Object& object, PlanePoint layer_offset);

    /// Null if the tile is no building's.
    std::shared_ptr<const BuildingArt> art(Tile tile);

private:
    const Scene& map_;
    const LoadOptions& options_;
    Journal& journal_;
    std::map<std::uint32_t, std::shared_ptr<const BuildingArt>> known_;
};

/// The tile for each art of `buildings`. Those that the map lacks are added in a new tileset.
std::map<const BuildingArt*, Tile> building_tiles(Scene& map,
                                                  const std::vector<Building>& buildings,
                                                  const LoadOptions& options,
                                                  PictureFiles& pictures);

/// Makes `object` show the building, whose art is `tile`.
void write_building(const Building& building, Tile tile, const Scene& map, PlanePoint layer_offset,
                    Object& object);

}  // namespace libmap::tiled
