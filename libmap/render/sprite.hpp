#pragma once

#include <cstdint>

#include "libmap/core/affine.hpp"
#include "libmap/image/kernels.hpp"
#include "libmap/scene/layer.hpp"

namespace libmap {

/// What a layer does to the colours of all that it draws.
struct Shading {
    Rgba tint{255, 255, 255, 255};
    double opacity = 1;
    BlendMode blend = BlendMode::normal;
};

/// A piece of art, turned, scaled and shaded. It holds no pixels of its own, so it may be of any
/// size; the art's picture must outlive it.
class Sprite {
public:
    /// `placing` takes the art's pixels, from the top left of its part, to the sprite's.
    Sprite(const TileArt& art, Affine placing, Shading shading);

    /// The pixels that it may touch.
    PixelRect box() const { return box_; }

    // `rect` lies within the box, and is at most `widest` across.
    static constexpr int widest = 64;
    /// It is `opaque` only where nothing below shows, and may be `partial` in doubt.
    Coverage coverage(PixelRect rect) const;
    /// Blends it over premultiplied pixels; `onto` starts at the corner of `rect`.
    void paint(PixelRect rect, TargetRows onto) const;
    /// The same, but quicker, where the coverage is `opaque`.
    void paint_opaque(PixelRect rect, TargetRows onto) const;

private:
    /// Both ignore the blend mode.
    void paint_over(PixelRect rect, TargetRows onto, int opacity) const;
    void paint_smoothly(PixelRect rect, TargetRows onto, int opacity) const;
    /// Where the sprite's pixels are, if they are the art's own, at most flipped or turned.
    const Rgba* exact_pixel(PixelPos at) const;
    Rgba tinted(Rgba pixel) const;

    SourceRows art_;
    Size art_size_;
    PixelRect box_;
    Affine to_art_;
    const Rgba* corner_ =
        nullptr;  ///< The art's pixel at the box's corner, if the sprite is exact.
    std::ptrdiff_t step_across_ = 1;  ///< In the art, for a step in an exact sprite.
    std::ptrdiff_t step_down_ = 0;
    Rgba tint_;
    BlendMode blend_;
    int opacity_ = 255;
};

}  // namespace libmap
