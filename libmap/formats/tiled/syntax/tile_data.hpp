#pragma once

#include <optional>

#include "libmap/formats/tiled/syntax/compression.hpp"
#include "libmap/scene/layer.hpp"

namespace libmap::tiled {

/// How the tiles of a layer are written down.
struct Packing {
    enum class Encoding : std::uint8_t { elements, csv, base64 };

    Encoding encoding = Encoding::csv;
    Compression compression = Compression::none;
};

/// The tiles of `area`. Throws unless `text`, which starts at `place`, holds just so many.
TileGrid decode_tiles(std::string_view text, Packing packing, TileRect area, const Place& place);

/// The tiles within `area`, which may reach past the grid: a row to a line, if that can be.
std::string encode_tiles(const TileGrid& tiles, TileRect area, Packing packing,
                         std::string_view newline);

/// Like `encode_tiles`, but laid out as `text`, which holds an area of that size; nothing if it
/// holds just these tiles. Unless it is base64, only the numbers that differ are touched.
std::optional<std::string> splice_tiles(std::string_view text, const TileGrid& tiles, TileRect area,
                                        Packing packing);

}  // namespace libmap::tiled
