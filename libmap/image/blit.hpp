#pragma once

#include <algorithm>

#include "libmap/image/image.hpp"

namespace libmap {

/// Replaces pixels of `target` with `source`, whose (0,0) goes to `at`. What does not fit is lost.
inline void paste_image(Image& target, const Image& source, PixelPos at) {
    const PixelRect from = source.bounds();
    const PixelRect to =
        intersect(target.bounds(), {from.x + at.x, from.y + at.y, from.width, from.height});
    for (int y = to.y; y < to.bottom(); ++y) {
        std::copy_n(&source[PixelPos{to.x, y} - at], to.width, &target[{to.x, y}]);
    }
}

/// A part of a picture, moved to (0,0). It is transparent where it overhangs.
inline Image crop_image(const Image& source, PixelRect part) {
    Image cropped(PixelRect::of(part.size()));
    paste_image(cropped, source, {-part.x, -part.y});
    return cropped;
}

}  // namespace libmap
