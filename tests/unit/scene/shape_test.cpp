#include "libmap/scene/shape.hpp"

#include "libmap/core/hash.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

std::vector<Projection> sample_projections() {
    std::vector<Projection> all{
        {},
        {.tile = {24, 16}, .cells_per_tile = 3},
        {Orientation::isometric, {80, 40}, 2},
        {.orientation = Orientation::oblique, .tile = {24, 16}, .skew = {-7, 30}}};
    for (const bool x : {false, true}) {
        for (const bool even : {false, true}) {
            all.push_back({Orientation::staggered, {64, 32}, 1, x, even});
            all.push_back({Orientation::hexagonal, {14, 12}, 1, x, even, 6});
            all.push_back({Orientation::hexagonal, {15, 17}, 1, x, even, 9});
            all.push_back({Orientation::hexagonal, {32, 32}, 1, x, even, -20});
        }
    }
    return all;
}

/// The cells of a shape on a 32-pixel grid, as rows of text.
std::string shape_drawing(const Shape& shape, Size size) {
    Grid<char, CellSpace> grid(CellRect::of(size), '.');
    for (const CellRun run : cell_runs({}, shape, grid.bounds())) {
        for (int x = run.left; x < run.right; ++x) grid[{x, run.y}] = '#';
    }
    std::string text;
    for (int y = 0; y < size.height; ++y) text.append(grid.row(y).data(), size.width) += ' ';
    return text;
}

}  // namespace

TEST_CASE("a cell's centre lies in that cell, in every projection") {
    for (const Projection& projection : sample_projections()) {
        for (const CellPos cell : CellRect{-5, -5, 11, 11}) {
            const PlanePoint centre = cell_centre(projection, cell);
            CHECK(cell_at(projection, to_plane(projection, to_pixels(projection, centre))) == cell);
        }
    }
}

TEST_CASE("a rectangle made from cells holds just those cells, in every projection") {
    Random random(1);
    for (const Projection& projection : sample_projections()) {
        for (int round = 0; round < 20; ++round) {
            const CellRect cells{random.between(-6, 6), random.between(-6, 6), random.between(1, 5),
                                 random.between(1, 5)};
            std::vector<CellRun> expected;
            for (int y = cells.y; y < cells.bottom(); ++y)
                expected.push_back({y, cells.x, cells.right()});
            CHECK(cell_runs(projection, shape_of(projection, cells), {-20, -20, 40, 40}) ==
                  expected);
            CHECK(cell_bounds(projection, shape_of(projection, cells)) == cells);
        }
    }
}

TEST_CASE("a map's rectangle has the size that Tiled gives it") {
    CHECK(pixel_bounds({Orientation::isometric, {64, 32}}, {0, 0, 25, 25}) ==
          PixelRect{-800, 0, 1600, 800});
    CHECK(pixel_bounds({Orientation::hexagonal, {14, 12}, 1, false, false, 6}, {0, 0, 20, 20}) ==
          PixelRect{0, 0, 287, 183});
    // Rows are (17 - 9) / 2 + 9 apart, and with a side of -4, (12 + 4) / 2 - 4.
    CHECK(pixel_bounds({Orientation::hexagonal, {15, 17}, 1, false, false, 9}, {0, 0, 4, 20}) ==
          PixelRect{0, 0, 63, 264});
    CHECK(pixel_bounds({Orientation::hexagonal, {14, 12}, 1, false, false, -4}, {0, 0, 2, 10}) ==
          PixelRect{0, 0, 35, 48});
    const Projection oblique{.orientation = Orientation::oblique, .tile = {16, 8}, .skew = {4, -2}};
    CHECK(pixel_bounds(oblique, {0, 0, 3, 2}) == PixelRect{0, -6, 56, 22});
    CHECK(tile_box(oblique, {2, 1}) == PixelRect{40, 4, 16, 8});
}

TEST_CASE("a capsule has round ends, whichever way it lies") {
    CHECK(shape_drawing({ShapeKind::capsule, {}, 224, 128}, {7, 4}) ==
          ".#####. ####### ####### .#####. ");
    CHECK(shape_drawing({ShapeKind::capsule, {224, 0}, 128, 224, 90}, {7, 4}) ==
          ".#####. ####### ####### .#####. ");
    const Shape inverted{ShapeKind::capsule, {224, 128}, -224, -128};
    CHECK(shape_drawing({.kind = ShapeKind::polygon, .points = outline_of({}, inverted)}, {7, 4}) ==
          shape_drawing(inverted, {7, 4}));
}

TEST_CASE("a shape holds the cells whose centres it contains") {
    CHECK(shape_drawing({ShapeKind::rectangle, {16, 17}, 64, 32}, {4, 3}) == ".... ##.. .... ");
    CHECK(shape_drawing({ShapeKind::rectangle, {96, 64}, -64, -32}, {4, 3}) == ".... .##. .... ");
    CHECK(shape_drawing({ShapeKind::rectangle, {64, 0}, 96, 32, 90}, {3, 3}) == ".#. .#. .#. ");
    CHECK(shape_drawing({ShapeKind::ellipse, {0, 0}, 128, 128}, {4, 4}) == ".##. #### #### .##. ");
    CHECK(shape_drawing({ShapeKind::polygon, {0, 0}, 0, 0, 0, {{0, 0}, {100, 0}, {0, 100}}},
                        {3, 3}) == "### ##. #.. ");
    CHECK(shape_drawing({ShapeKind::polyline, {16, 16}, 0, 0, 0, {{0, 0}, {64, 0}, {64, 64}}},
                        {3, 3}) == "### ..# ..# ");
}

TEST_CASE("a shape between the centres holds one cell") {
    CHECK(shape_drawing({ShapeKind::rectangle, {34, 2}, 4, 4}, {3, 1}) == ".#. ");
    CHECK(shape_drawing({ShapeKind::ellipse, {34, 2}, 4, 4}, {3, 1}) == ".#. ");
    CHECK(shape_drawing({ShapeKind::point, {64, 0}}, {3, 1}) == "..# ");
}

TEST_CASE("a vast shape costs no more than the map") {
    CHECK(shape_drawing({ShapeKind::ellipse, {-1e12, -1e12}, 2e12, 2e12}, {2, 1}) == "## ");
    CHECK(shape_drawing({ShapeKind::polyline, {-1e12, 5}, 0, 0, 0, {{0, 0}, {2e12, 0}}}, {2, 2}) ==
          "## .. ");
}
