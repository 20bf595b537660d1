#pragma once

#include "libmap/image/picture.hpp"
#include "libmap/scene/projection.hpp"

namespace libmap {

struct FigureArt {
    Picture picture;
    PixelPos foot;  ///< The pixel that it stands on.
};

/// A small person in clothes of that colour, at a size that suits the grid's cells.
FigureArt draw_figure(const Projection& projection, Rgba clothes);

}  // namespace libmap
