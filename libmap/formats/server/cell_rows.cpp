#include "libmap/formats/server/cell_rows.hpp"

#include <fmt/core.h>

#include "libmap/core/limits.hpp"

namespace libmap::server {

Scene scene_of_cells(std::int64_t width, std::int64_t height, const Place& place) {
    if (width <= 0 || height <= 0) {
        throw Error(place, fmt::format("a map cannot have {}x{} cells", width, height));
    }
    limits::side.check(std::max(width, height), place);
    const Size size{static_cast<int>(width), static_cast<int>(height)};
    Scene scene;
    scene.bounds = TileRect::of(size);
    scene.cells = Cells(CellRect::of(size));
    return scene;
}

}  // namespace libmap::server
