#pragma once

#include "libmap/formats/tiled/read/reading.hpp"

namespace libmap::tiled {

/// How the tile data of one map is written.
struct DataStyle {
    const Reading& source;  ///< The file that was read.
    Node model;             ///< The <data> of a new layer, with no tiles.
    std::string_view newline;
    TileRect old_bounds;
    bool chunked = false;
    bool rewrite = false;  ///< No text that a layer has can be kept.
};

/// Changes a <layer> from holding the tiles `before` to holding `after`, in the encoding it has.
/// `before` is empty if they were not read.
void update_layer_data(Node& layer, const TileGrid& before, const TileGrid& after,
                       const DataStyle& style);

}  // namespace libmap::tiled
