#include "libmap/core/affine.hpp"

#include <cmath>
#include <numbers>

namespace libmap {

Affine Affine::turned(double degrees) {
    const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
    // Rounding hides the last bits, in which libraries differ.
    const auto rounded = [](double value) { return std::round(value * 0x1p32) * 0x1p-32; };
    const double sine = rounded(std::sin(angle));
    const double cosine = rounded(std::cos(angle));
    return {{}, {cosine, sine}, {-sine, cosine}};
}

PixelPoint Affine::operator()(PixelPoint point) const {
    return {origin.x + point.x * across.x + point.y * down.x,
            origin.y + point.x * across.y + point.y * down.y};
}

Affine Affine::then(const Affine& next) const {
    const Affine unmoved{{}, next.across, next.down};
    return {next(origin), unmoved(across), unmoved(down)};
}

Affine Affine::inverse() const {
    const double scale = determinant();
    const Affine back{{}, {down.y / scale, -across.y / scale}, {-down.x / scale, across.x / scale}};
    return moved({-origin.x, -origin.y}).then(back);
}

}  // namespace libmap
