#pragma once

#include <functional>
#include <string>

#include "libmap/render/drawing.hpp"

namespace libmap {

inline constexpr int pyramid_tile_side = 256;

/// Takes one tile of a pyramid, by its name within the pyramid's folder. It is called from several
/// threads at once.
using PyramidSink = std::function<void(const std::string& name, std::string_view bytes)>;

/// Cuts a picture into tiles such as Z/X/Y.png: at its own size, and at each half of that down
/// to level 0, which is a single tile. It should have no legend, since the page has one.
void write_pyramid(Drawing& drawing, const PictureEncoding& encoding, const PyramidSink& sink);

std::string pyramid_tile_name(int level, int x, int y, PictureFormat format);

/// The level of a pyramid that has the picture's own size.
int deepest_level(Size picture);

}  // namespace libmap
