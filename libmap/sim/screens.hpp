#pragma once

#include "libmap/scene/scene.hpp"

namespace libmap {

struct ScreenSpace;  ///< Pixel space, cut into pieces of a screen's size.
using ScreenPos = Point<ScreenSpace>;
using ScreenRect = Rect<ScreenSpace>;

inline constexpr Size classic_screen{800, 600};

/// A map's picture cut into screens, the unit by which art is loaded and news is spread.
/// Screen (0,0) starts at pixel (0,0).
class ScreenGrid {
public:
    /// Throws an `Error` if the screen has no size, or the map would take millions of them.
    explicit ScreenGrid(const Scene& scene, Size screen = classic_screen);

    Size screen() const { return screen_; }
    /// The screens on which the map lies.
    ScreenRect bounds() const { return bounds_; }

    ScreenPos screen_at(PixelPos pixel) const {
        return {floor_div(pixel.x, screen_.width), floor_div(pixel.y, screen_.height)};
    }
    /// The screens that a box reaches into, whether the map lies on them or not.
    ScreenRect screens_under(PixelRect box) const;
    PixelRect pixels_of(ScreenRect screens) const;

private:
    Size screen_;
    ScreenRect bounds_;
};

/// The 3×3 screens around one for a `reach` of 1, the 5×5 for 2.
constexpr ScreenRect screens_around(ScreenPos centre, int reach) {
    return ScreenRect{centre.x, centre.y, 1, 1}.grown(reach);
}

/// The pixel on which an actor in that cell stands.
PixelPos standing_pixel(const Projection& projection, CellPos cell);

}  // namespace libmap
