#include "libmap/lint/repair.hpp"

#include <cmath>

namespace libmap {

bool is_inverted(const Region& region) {
    const Shape& shape = region.shape;
    return !region.whole_map && shape.kind == ShapeKind::rectangle &&
           (shape.width < 0 || shape.height < 0);
}

int put_rectangles_right(Scene& scene) {
    int count = 0;
    for (Region& region : scene.regions) {
        if (!is_inverted(region) || region.ignored()) continue;
        Shape& shape = region.shape;
        // A rectangle turns around its position, so the new one is found on the turned shape.
        Shape to_corner{.kind = ShapeKind::polyline,
                        .position = shape.position,
                        .rotation = shape.rotation,
                        .points = {{std::min(shape.width, 0.0), std::min(shape.height, 0.0)}}};
        shape.position = outline_of(scene.projection, to_corner).front();
        shape.width = std::abs(shape.width);
        shape.height = std::abs(shape.height);
        ++count;
    }
    return count;
}

}  // namespace libmap
