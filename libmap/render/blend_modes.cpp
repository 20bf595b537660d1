#include "libmap/render/blend_modes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "libmap/image/kernels.hpp"

namespace libmap {
namespace {

// In the specification's terms, `s` and `d` are a premultiplied channel of the source and of the
// destination, and `sa` and `da` their alphas. Each function gives the part of the result where
// both are present, from 0 to `sa × da`.

int hard_light_term(int s, int sa, int d, int da) {
    return 2 * s <= sa ? 2 * s * d : sa * da - 2 * (da - d) * (sa - s);
}

int dodge_term(int s, int sa, int d, int da) {
    if (d == 0) return 0;
    return s == sa ? sa * da : std::min(sa * da, d * sa * sa / (sa - s));
}

int soft_light_term(int s, int sa, int d, int da) {
    if (da == 0) return 0;
    if (2 * s <= sa) return d * sa - (sa - 2 * s) * d * (da - d) / da;
    // A square root is correctly rounded everywhere, so this too is the same on every machine.
    const int lightest = 4 * d <= da ? ((16 * d - 12 * da) * d + 4 * da * da) * d / (da * da)
                                     : static_cast<int>(std::lround(std::sqrt(d * da)));
    return d * sa + (2 * s - sa) * (lightest - d);
}

int overlap_term(BlendMode mode, int s, int sa, int d, int da) {
    switch (mode) {
        case BlendMode::normal:
            return s * da;
        case BlendMode::add:
            return s * da + d * sa;
        case BlendMode::multiply:
            return s * d;
        case BlendMode::screen:
            return s * da + d * sa - s * d;
        case BlendMode::overlay:
            return hard_light_term(d, da, s, sa);
        case BlendMode::darken:
            return std::min(s * da, d * sa);
        case BlendMode::lighten:
            return std::max(s * da, d * sa);
        case BlendMode::colour_dodge:
            return dodge_term(s, sa, d, da);
        case BlendMode::colour_burn:  // A dodge of the negatives.
            return sa * da - dodge_term(sa - s, sa, da - d, da);
        case BlendMode::hard_light:
            return hard_light_term(s, sa, d, da);
        case BlendMode::soft_light:
            return soft_light_term(s, sa, d, da);
        case BlendMode::difference:
            return std::abs(s * da - d * sa);
        case BlendMode::exclusion:
            return s * da + d * sa - 2 * s * d;
    }
    return 0;
}

}  // namespace

Rgba blend_pixel(BlendMode mode, Rgba under, Rgba top, int opacity) {
    const int sa = top.a;
    const int da = under.a;
    const int alpha = mode == BlendMode::add ? std::min(sa + da, 255) : sa + da - div255(sa * da);
    const auto faded = [&](int result, int before) {
        return div255(result * opacity + before * (255 - opacity));
    };
    const auto channel = [&](int source, int destination) {
        const int s = std::min(source, sa);
        const int d = std::min(destination, da);
        const int sum = overlap_term(mode, s, sa, d, da) + s * (255 - da) + d * (255 - sa);
        return faded(div255(std::clamp(sum, 0, 255 * alpha)), d);
    };
    return {channel(top.r, under.r), channel(top.g, under.g), channel(top.b, under.b),
            faded(alpha, da)};
}

}  // namespace libmap
