#include "libmap/sim/screens.hpp"

#include <cmath>

#include "libmap/core/limits.hpp"

namespace libmap {

ScreenGrid::ScreenGrid(const Scene& scene, Size screen) : screen_(screen) {
    constexpr int longest_side = 1 << 16;
    if (std::min(screen.width, screen.height) < 1 ||
        std::max(screen.width, screen.height) > longest_side) {
        throw Error("a screen is between 1 and " + std::to_string(longest_side) + " pixels a side");
    }
    bounds_ = screens_under(pixel_bounds(scene.projection, scene.bounds));
    constexpr Limit most_screens{1 << 22, "screens to a map"};
    most_screens.check(static_cast<std::int64_t>(bounds_.area()), {utf8(scene.file)});
}

ScreenRect ScreenGrid::screens_under(PixelRect box) const {
    if (box.empty()) return {};
    const ScreenPos first = screen_at(box.corner());
    const ScreenPos last = screen_at({box.right() - 1, box.bottom() - 1});
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

PixelRect ScreenGrid::pixels_of(ScreenRect screens) const {
    return {screens.x * screen_.width, screens.y * screen_.height, screens.width * screen_.width,
            screens.height * screen_.height};
}

PixelPos standing_pixel(const Projection& projection, CellPos cell) {
    const PixelPoint centre = to_pixels(projection, cell_centre(projection, cell));
    return {static_cast<int>(std::floor(centre.x)), static_cast<int>(std::floor(centre.y))};
}

}  // namespace libmap
