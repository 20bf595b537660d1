#pragma once

#include <algorithm>

#include "libmap/image/image.hpp"

namespace libmap::art {

/// A colour while it is being worked out: channels from 0 to 255, which may overshoot.
struct Colour {
    double r = 0;
    double g = 0;
    double b = 0;

    friend constexpr Colour operator*(Colour c, double k) { return {c.r * k, c.g * k, c.b * k}; }
};

/// From 0xRRGGBB.
constexpr Colour rgb(int hex) {
    return {static_cast<double>(hex >> 16), static_cast<double>(hex >> 8 & 255),
            static_cast<double>(hex & 255)};
}

/// `a` at 0 and below, `b` at 1 and above.
constexpr Colour blend(Colour a, Colour b, double t) {
    t = std::clamp(t, 0.0, 1.0);
    return {a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t};
}

/// The tones of one material.
struct Ramp {
    Colour dark;
    Colour middle;
    Colour light;

    /// `dark` at -1, `middle` at 0, `light` at 1.
    constexpr Colour operator()(double t) const {
        return t < 0 ? blend(middle, dark, -t) : blend(middle, light, t);
    }
};

constexpr Rgba opaque(Colour colour) {
    const auto channel = [](double value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0));
    };
    return {channel(colour.r), channel(colour.g), channel(colour.b), 255};
}

/// Shade on the ground, from none at 0 to full at 1.
constexpr Rgba ground_shadow(double strength) {
    const auto alpha = static_cast<std::uint8_t>(std::clamp(strength, 0.0, 1.0) * 96);
    return alpha == 0 ? Rgba{} : Rgba{14, 28, 44, alpha};
}

}  // namespace libmap::art
