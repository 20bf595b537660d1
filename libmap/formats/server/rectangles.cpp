#include "libmap/formats/server/rectangles.hpp"

#include <algorithm>
#include <cmath>

#include "libmap/core/limits.hpp"

namespace libmap::server {
namespace {

/// The first cell whose centre lies at or after `position`.
int first_cell_from(double position, double cell_size) {
    return static_cast<int>(std::clamp(std::ceil(position / cell_size - 0.5), -5e8, 5e8));
}

CellRect cells_between_sides(const Projection& projection, const Shape& shape) {
    const Shape cell = shape_of(projection, {0, 0, 1, 1});
    const int left = first_cell_from(shape.position.x, cell.width);
    const int top = first_cell_from(shape.position.y, cell.height);
    const CellRect cells{left, top,
                         first_cell_from(shape.position.x + shape.width, cell.width) - left,
                         first_cell_from(shape.position.y + shape.height, cell.height) - top};
    const bool misses_all_centres = cells.area() == 0 && shape.width > 0 && shape.height > 0;
    return misses_all_centres ? cell_bounds(projection, shape) : cells;
}

std::vector<CellRect> stack_runs(std::span<const CellRun> runs) {
    std::vector<CellRect> rectangles;
    for (const CellRun run : runs) {
        const CellRect row{run.left, run.y, run.right - run.left, 1};
        CellRect* last = rectangles.empty() ? nullptr : &rectangles.back();
        if (last && last->x == row.x && last->width == row.width && last->bottom() == row.y) {
            ++last->height;
        } else {
            rectangles.push_back(row);
        }
    }
    return rectangles;
}

}  // namespace

bool is_upright_rectangle(const Projection& projection, const Region& region) {
    return !region.whole_map && region.shape.kind == ShapeKind::rectangle &&
           region.shape.rotation == 0 && !is_staggered(projection);
}

std::vector<CellRect> rectangles_of(const Scene& scene, const Region& region) {
    if (region.whole_map) return {cell_bounds(scene)};
    if (is_upright_rectangle(scene.projection, region)) {
        return {cells_between_sides(scene.projection, region.shape)};
    }
    const CellRect box = cell_bounds(scene.projection, region.shape);
    // What lies outside the map is kept too: as far as a map could reach, or of a shape that is too
    // large to go through cell by cell, enough to show that it sticks out.
    constexpr std::size_t most_scanned = 1 << 20;
    const int margin = box.area() <= most_scanned ? static_cast<int>(limits::side.most) : 1;
    const CellRect reach = cell_bounds(scene).grown(margin);
    auto rectangles = stack_runs(cell_runs(scene.projection, region.shape, intersect(box, reach)));
    if (!rectangles.empty()) return rectangles;
    // The shape misses the map, so what stands for it must too.
    if (intersect(box, cell_bounds(scene)).empty()) return {box};
    return {{reach.right(), reach.bottom(), 1, 1}};
}

Shape shape_of_rectangles(std::span<const CellRect> rectangles) {
    const Projection projection;
    Shape shape = shape_of(projection, rectangles.front());
    if (rectangles.size() == 1) return shape;

    // Down the right sides and back up the left ones. Between rectangles that do not follow each
    // other, both ways take the same line along the cells' sides, which encloses nothing.
    const auto corner = [&](int x, int y) {
        return shape_of(projection, {x, y, 1, 1}).position - shape.position;
    };
    std::vector<PlanePoint> right;
    std::vector<PlanePoint> left;
    int y = rectangles.front().y;
    for (const CellRect r : rectangles) {
        if (r.y != y) {
            right.insert(right.end(), {corner(r.x, y), corner(r.x, r.y)});
            left.push_back(corner(r.x, y));
        }
        right.insert(right.end(), {corner(r.right(), r.y), corner(r.right(), r.bottom())});
        left.insert(left.end(), {corner(r.x, r.y), corner(r.x, r.bottom())});
        y = r.bottom();
    }
    right.insert(right.end(), left.rbegin(), left.rend());
    return {.kind = ShapeKind::polygon, .position = shape.position, .points = std::move(right)};
}

TileRect bounds_of_content(const Scene& scene) {
    Size size{1, 1};
    const auto reach = [&](int right, int bottom) {
        const int most = static_cast<int>(limits::side.most);
        size = {std::clamp(right, size.width, most), std::clamp(bottom, size.height, most)};
    };
    for (const Region& region : scene.regions) {
        const CellRect box = cell_bounds(scene.projection, region.shape);
        reach(box.right(), box.bottom());
    }
    for (const Entity& entity : scene.entities) {
        for (const PlanePoint point : entity.points) {
            const CellPos cell = cell_at(scene.projection, point);
            reach(cell.x + 1, cell.y + 1);
        }
    }
    return TileRect::of(size);
}

}  // namespace libmap::server
