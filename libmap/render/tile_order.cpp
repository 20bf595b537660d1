#include "libmap/render/tile_order.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace libmap {
namespace {

void add_run(std::vector<TileRun>& runs, const Scene& scene, TilePos first, TilePos step,
             int count) {
    if (count <= 0) return;
    const PixelPos corner = tile_box(scene.projection, first).corner();
    runs.push_back(
        {first, step, count, corner, tile_box(scene.projection, first + step).corner() - corner});
}

/// Row by row on the screen, each of which is a diagonal of the grid: x + y is the same along it.
std::vector<TileRun> isometric_runs(const Scene& scene, PixelRect corners) {
    const auto halves = [](int pixels, int side) { return floor_div(pixels, side) * 2; };
    const Size tile = scene.projection.tile;
    const TileRect map = scene.bounds;
    const int least_difference = halves(corners.x, tile.width);
    const int most_difference = halves(corners.right(), tile.width) + 3;
    const int last_sum =
        std::min(halves(corners.bottom(), tile.height) + 2, map.right() + map.bottom());
    std::vector<TileRun> runs;
    for (int sum = std::max(halves(corners.y, tile.height) - 1, map.x + map.y); sum <= last_sum;
         ++sum) {
        const int first =
            std::max({map.x, sum - map.bottom() + 1, floor_div(sum + least_difference, 2)});
        const int last =
            std::min({map.right() - 1, sum - map.y, floor_div(sum + most_difference, 2)});
        if (first > last) continue;
        add_run(runs, scene, {first, sum - first}, {1, -1}, last - first + 1);
        // With an odd height, every other row starts on half a pixel, which Tiled rounds up.
        runs.back().corner.y += sum & tile.height & 1;
    }
    return runs;
}

/// Adds a row's tiles from `left` up to `right`, in the direction of the scene's render order.
void add_row(std::vector<TileRun>& runs, const Scene& scene, RenderOrder order, int y, int left,
             int right) {
    const bool leftward = order == RenderOrder::left_down || order == RenderOrder::left_up;
    add_run(runs, scene, {leftward ? right - 1 : left, y}, {leftward ? -1 : 1, 0}, right - left);
}

/// The columns of an oblique grid's row, from the first up to the second, whose corners may lie in
/// `corners`.
std::pair<int, int> oblique_columns(const Scene& scene, int y, PixelRect corners) {
    const Projection& grid = scene.projection;
    double left = scene.bounds.x;
    double right = scene.bounds.right();
    // Along one axis of the screen, column x has its corner at `start + x × step`.
    const auto confine = [&](double start, int step, int low, int high) {
        if (step == 0) {
            if (start < low || start > high) right = left;
            return;
        }
        const double a = (low - start) / step;
        const double b = (high - start) / step;
        left = std::clamp(std::floor(std::min(a, b)), left, right);
        right = std::clamp(std::floor(std::max(a, b)) + 1, left, right);
    };
    confine((y + 1.0) * grid.skew.x, grid.tile.width, corners.x, corners.right());
    confine(1.0 * y * grid.tile.height, grid.skew.y, corners.y, corners.bottom());
    return {static_cast<int>(left), static_cast<int>(right)};
}

/// Holds the tiles with corners in `corners`, on any grid whose rows run across the screen.
TileRect tiles_near(const Scene& scene, PixelRect corners) {
    const Projection& projection = scene.projection;
    // The grid repeats after two tiles, however it is staggered.
    const PixelPos period =
        tile_box(projection, {2, 2}).corner() - tile_box(projection, {}).corner();
    const int slack = projection.orientation == Orientation::orthogonal ? 0 : 1;
    const auto index = [](int pixel, int two_tiles) {
        return floor_div(2 * std::clamp(pixel, -(1 << 29), 1 << 29), std::max(two_tiles, 1));
    };
    const TilePos first{index(corners.x, period.x), index(corners.y, period.y)};
    const TilePos last{index(corners.right(), period.x), index(corners.bottom(), period.y)};
    const TileRect near{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
    return intersect(near.grown(slack), scene.bounds);
}

}  // namespace

std::vector<TileRun> tile_runs(const Scene& scene, PixelRect corners) {
    const Projection& projection = scene.projection;
    if (projection.orientation == Orientation::isometric) return isometric_runs(scene, corners);

    const bool staggered = is_staggered(projection);
    const bool oblique = projection.orientation == Orientation::oblique;
    const RenderOrder order = staggered ? RenderOrder::right_down : scene.render_order;
    const TileRect tiles = oblique ? scene.bounds : tiles_near(scene, corners);
    std::vector<TileRun> runs;
    for (int y = tiles.y; y < tiles.bottom(); ++y) {
        if (staggered && projection.stagger_x) {
            // The columns that are shifted down lie in front of the others.
            const int first_shifted = (tiles.x % 2 == 0) == projection.stagger_even ? 0 : 1;
            for (const int skip : {1 - first_shifted, first_shifted}) {
                add_run(runs, scene, {tiles.x + skip, y}, {2, 0}, (tiles.width - skip + 1) / 2);
            }
        } else {
            const auto [left, right] =
                oblique ? oblique_columns(scene, y, corners) : std::pair{tiles.x, tiles.right()};
            add_row(runs, scene, order, y, left, right);
        }
    }
    if (order == RenderOrder::right_up || order == RenderOrder::left_up) {
        std::reverse(runs.begin(), runs.end());
    }
    return runs;
}

}  // namespace libmap
