#include "libmap/render/figure.hpp"

#include <algorithm>
#include <cmath>

#include "libmap/render/canvas.hpp"

namespace libmap {

FigureArt draw_figure(const Projection& projection, Rgba clothes) {
    constexpr Rgba outline{28, 22, 26, 255};
    constexpr Rgba skin{240, 198, 158, 255};
    constexpr Rgba hair{92, 56, 34, 255};
    constexpr Rgba trousers{58, 64, 96, 255};
    /// A stroke with round ends, in a figure that is 28 units wide and 56 high.
    struct Limb {
        PixelPoint from;
        PixelPoint to;
        double width;
        Rgba colour;
    };
    const Limb limbs[] = {
        {{11.3, 36}, {11, 49}, 4.6, trousers}, {{16.7, 36}, {17, 49}, 4.6, trousers},
        {{6, 33}, {6, 35}, 3.6, skin},         {{22, 33}, {22, 35}, 3.6, skin},
        {{8.5, 22}, {6, 31}, 4, clothes},      {{19.5, 22}, {22, 31}, 4, clothes},
        {{14, 23.5}, {14, 32}, 11.5, clothes}, {{14, 9}, {14, 10}, 12.5, hair},
        {{14, 12}, {14, 12.5}, 9.5, skin},     {{12, 12}, {12, 12.6}, 1.3, outline},
        {{16, 12}, {16, 12.6}, 1.3, outline}};

    const double cell_width = double(projection.tile.width) / projection.cells_per_tile;
    const double unit = std::clamp(cell_width / 40, 0.25, 8.0);
    const auto whole = [&](int units) { return static_cast<int>(std::lround(units * unit)); };
    Canvas canvas{.image = Image({0, 0, whole(28), whole(56)})};
    const auto stroke = [&](const Limb& limb, double grown, Rgba colour) {
        draw_line(canvas, {limb.from.x * unit, limb.from.y * unit},
                  {limb.to.x * unit, limb.to.y * unit}, colour, (limb.width + grown) * unit);
    };
    stroke({{8, 51}, {20, 51}, 8, {}}, 0, {0, 0, 0, 80});
    for (const Limb& limb : limbs) stroke(limb, 2.4, outline);
    for (const Limb& limb : limbs) stroke(limb, 0, limb.colour);
    return {Picture::embed(std::move(canvas.image)), {whole(14), whole(50)}};
}

}  // namespace libmap
