#pragma once

#include <algorithm>
#include <cmath>

#include "libmap/render/render.hpp"
#include "tests/unit/image/pictures.hpp"

namespace test {

inline constexpr libmap::Rgba red{255, 0, 0, 255};
inline constexpr libmap::Rgba green{0, 255, 0, 255};
inline constexpr libmap::Rgba blue{0, 0, 255, 255};

inline libmap::Image plain(libmap::Size size, libmap::Rgba colour) {
    return libmap::Image(libmap::PixelRect::of(size), colour);
}

/// A map with no layers, and one row of tiles of that size cut from `sheet`; the first has id 1.
inline libmap::Scene tiled_scene(libmap::Projection projection, libmap::TileRect bounds,
                                 libmap::Image sheet, libmap::Size tile) {
    libmap::Scene scene{.projection = projection, .bounds = bounds};
    const int count = sheet.bounds().width / tile.width;
    add_tileset(scene, std::make_shared<libmap::Tileset>(
                           libmap::Tileset{.tile_size = tile,
                                           .sheet = libmap::Picture::embed(std::move(sheet)),
                                           .columns = count,
                                           .tile_count = count}));
    return scene;
}

inline libmap::Layer& add_filled_layer(libmap::Scene& scene, std::string name, libmap::Tile tile) {
    libmap::Layer& layer = add_tile_layer(scene, std::move(name));
    layer.tiles = libmap::TileGrid(scene.bounds, tile);
    return layer;
}

inline libmap::Image full_size(const libmap::Scene& scene, libmap::RenderOptions options = {}) {
    options.scale = 1;
    return render_scene(scene, options).image;
}

inline std::ptrdiff_t count_pixels(const libmap::Image& image, libmap::Rgba colour) {
    return std::count(image.values().begin(), image.values().end(), colour);
}

inline bool is_all(const libmap::Image& image, libmap::Rgba colour) {
    return count_pixels(image, colour) == std::ssize(image.values());
}

/// One of each kind of grid, with sides that are odd and even.
inline std::vector<libmap::Projection> all_projections() {
    using enum libmap::Orientation;
    return {{orthogonal, {8, 8}},
            {orthogonal, {11, 5}, 2},
            {isometric, {16, 8}, 2},
            {isometric, {13, 8}},
            {staggered, {16, 8}},
            {staggered, {16, 8}, 1, true, true},
            {hexagonal, {14, 12}, 1, false, true, 6},
            {hexagonal, {14, 12}, 1, true, false, 6},
            {hexagonal, {15, 17}, 1, false, false, 9},
            {hexagonal, {14, 12}, 1, true, false, -4},
            {.orientation = oblique, .tile = {12, 8}, .skew = {4, 0}},
            {.orientation = oblique, .tile = {12, 8}, .cells_per_tile = 2, .skew = {-5, 3}}};
}

}  // namespace test
