#pragma once

#include <vector>

#include "libmap/core/path.hpp"

namespace libmap {

struct UnusedPictures {
    std::vector<Path> untouched;     ///< As they were written, so nothing is lost with them.
    std::vector<Path> painted_over;  ///< Someone's work.
};

/// The pictures in a folder and below it that a writer named after their pixels, and that no file
/// there mentions. Every file counts, not only maps, except those in `.git`. Throws an `Error` if
/// one cannot be read, since it might be the user of any of them.
UnusedPictures find_unused_pictures(const Path& folder);

}  // namespace libmap
