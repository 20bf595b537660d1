#pragma once

#include <span>

#include "libmap/formats/ldtk/value.hpp"
#include "libmap/scene/auto_layer.hpp"
#include "libmap/scene/tileset.hpp"

// The lists of a layer, which may have millions of items and so are scanned and printed as text.

namespace libmap::ldtk {

IntGrid read_values(const Value& list, Size size);
std::vector<PlacedTile> read_tile_list(const Value& list);

/// New text for a part of a file.
struct Replacement {
    std::string_view old_text;  ///< Within the file's own text.
    std::string new_text;
};

/// The parts must not overlap.
std::string with_replacements(std::string_view text, std::vector<Replacement> replacements);

/// The list that held `before`, with only the numbers changed that differ.
std::string print_values(std::string_view list, const IntGrid& before, const IntGrid& after);

// These two print a list in the place of `list`, which is a part of `text`, and in its style.

/// With `has_alpha`, the tiles state their alpha even if all are opaque.
std::string print_auto_tiles(std::string_view text, std::string_view list,
                             std::span<const PlacedTile> tiles, const Tileset& tileset,
                             bool has_alpha);
std::string print_sparse_values(std::string_view text, std::string_view list,
                                const IntGrid& values);

}  // namespace libmap::ldtk
