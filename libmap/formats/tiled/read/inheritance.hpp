#pragma once

#include <string_view>

#include "libmap/formats/tiled/read/reading.hpp"

// Effective properties, as Tiled resolves them. Reading adds what is inherited, and writing asks
// the same functions what it need not write.
namespace libmap::tiled {

/// Whose properties they are.
struct Heir {
    std::string_view use;            ///< A word of `useAs`, such as "layer".
    std::string_view type;           ///< Its class.
    const TileInfo* tile = nullptr;  ///< That an object shows.
};

/// The classes of the reading's project, which is read once for a batch and noted in the journal.
const CustomClasses& classes_of(const Reading& reading);

/// Appends what `own` lacks, marked as inherited: the tile's properties, then the defaults of the
/// class, then the members of each property whose type is a class.
Properties with_inherited(Properties own, const Heir& heir, const Reading& reading);

}  // namespace libmap::tiled
