#pragma once

#include <map>

#include "libmap/formats/tiled/read/reading.hpp"

namespace libmap::tiled {

/// Reads the objects of one file, each on top of its template.
class ObjectReader {
public:
    /// A template's tileset is added to `tilesets` if it is not among them. With none, as for the
    /// collision shapes of a tile, objects show no tiles.
    explicit ObjectReader(std::vector<TilesetUse>* tilesets) : tilesets_(tilesets) {}

    Object read(const Node& node, const Reading& reading);

private:
    const Object& template_of(const Node& instance, const Reading& reading);
    Tile tile_in_map(Tile tile, const Node& root, const Reading& reading);

    std::vector<TilesetUse>* tilesets_;
    std::map<std::pair<Path, std::string>, Object> templates_;  ///< By folder and reference.
    std::vector<Path> open_templates_;
};

}  // namespace libmap::tiled
