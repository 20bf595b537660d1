#pragma once

#include <cstdint>

#include "libmap/image/kernels.hpp"
#include "libmap/scene/tileset.hpp"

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

/// What a layer does to the colours of all that it draws.
struct Shading {
    Rgba tint{255, 255, 255, 255};
    double opacity = 1;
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
    /// May be `partial` in doubt.
    Coverage coverage(PixelRect rect) const;
    /// Blends it over premultiplied pixels; `onto` starts at the corner of `rect`.
    void paint(PixelRect rect, TargetRows onto) const;
    /// The same, but quicker, where the coverage is `opaque`.
    void paint_opaque(PixelRect rect, TargetRows onto) const;

private:
    void paint_smoothly(PixelRect rect, TargetRows onto) const;
    /// Where the sprite's pixels are, if they are the art's own, at most flipped or turned.
    const Rgba* exact_pixel(PixelPos at) const;
    Rgba tinted(Rgba pixel) const;

    SourceRows art_;
    Size art_size_;
    PixelRect box_;
    Affine to_art_;
    bool exact_ = false;
    std::ptrdiff_t step_across_ = 1;  ///< In the art, for a step in an exact sprite.
    std::ptrdiff_t step_down_ = 0;
    Rgba tint_;
    int opacity_ = 255;
};

}  // namespace libmap
