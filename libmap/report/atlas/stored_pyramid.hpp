#pragma once

#include <optional>
#include <string>

#include "libmap/report/atlas/site.hpp"

namespace libmap {

/// A pyramid in a folder of an atlas. A file beside its tiles records what they were drawn from, so
/// that a later run can keep them.
struct StoredPyramid {
    std::string prefix;        ///< The folder within the site, with its slash.
    std::uint64_t inputs = 0;  ///< A hash of all that the picture depends on.
    PixelRect area;            ///< What it shows, in the map's pixels.
    Size size;
    PictureFormat format = PictureFormat::png;
};

/// The pyramid that an earlier run left in that folder.
std::optional<StoredPyramid> find_pyramid(const Site& site, const std::string& prefix);

bool has_all_tiles(const Site& site, const StoredPyramid& pyramid);

/// Draws a pyramid, in place of any that the folder has.
StoredPyramid store_pyramid(const Site& site, const std::string& prefix, std::uint64_t inputs,
                            Drawing& drawing);

/// Removes its files and no others, and the folders that this leaves empty.
void remove_pyramid(const Site& site, const StoredPyramid& pyramid);

/// Draws the stored picture, shrunk to `box`, on top of `onto`, which is premultiplied.
void paste_pyramid(const Site& site, const StoredPyramid& pyramid, Image& onto, PixelRect box);

}  // namespace libmap
