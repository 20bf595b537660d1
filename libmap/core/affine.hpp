#pragma once

#include "libmap/core/geometry.hpp"

namespace libmap {

/// Takes (x, y) to `origin + x × across + y × down`.
struct Affine {
    PixelPoint origin;
    PixelPoint across{1, 0};
    PixelPoint down{0, 1};

    static Affine moved(PixelPoint by) { return {.origin = by}; }
    static Affine scaled(double x, double y) { return {{}, {x, 0}, {0, y}}; }
    /// Clockwise on the screen. Quarter turns are exact.
    static Affine turned(double degrees);

    PixelPoint operator()(PixelPoint point) const;
    /// This, followed by `next`.
    Affine then(const Affine& next) const;
    double determinant() const { return across.x * down.y - across.y * down.x; }
    /// The determinant must not be 0.
    Affine inverse() const;
};

}  // namespace libmap
