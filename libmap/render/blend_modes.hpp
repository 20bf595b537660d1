#pragma once

#include "libmap/scene/layer.hpp"

namespace libmap {

/// Lays `top` over `under` by the formulas of the SVG Compositing Specification. All three pixels
/// are premultiplied. As in Tiled, `opacity`, from 0 to 255, fades the result towards `under`.
Rgba blend_pixel(BlendMode mode, Rgba under, Rgba top, int opacity);

}  // namespace libmap
