#pragma once

#include <functional>
#include <string>

#include "libmap/image/image.hpp"

namespace libmap {

/// A film that loops. Its frames are drawn on demand, so that only two are held at a time.
struct Animation {
    int frame_count = 0;   ///< At least 1.
    int centiseconds = 5;  ///< For which each frame is shown.
    /// All of one size, at most 65,535 pixels a side. Alpha is ignored. A frame may be asked for
    /// more than once.
    std::function<Image(int index)> draw;
};

// Both store, of each frame, only the box in which it differs from the last.

/// A GIF file's bytes. All frames share 255 colours, so that what stands still does not flicker.
std::string encode_gif(const Animation& animation);

/// An animated PNG file's bytes: larger than a GIF, and with every colour kept.
std::string encode_apng(const Animation& animation);

}  // namespace libmap
