#include "libmap/formats/tiled/meaning/tile_effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/tiled/meaning/conventions.hpp"
#include "libmap/formats/tiled/read/objects.hpp"
#include "libmap/scene/anchor.hpp"
#include "libmap/scene/cell_properties.hpp"

namespace libmap::tiled {
namespace {

std::optional<std::int8_t> tile_height(const Property& height, TileRef tile, Findings& flaws) {
    const auto number = parse_number(height.value);
    if (number && *number >= -128 && *number <= 127)
        return static_cast<std::int8_t>(std::lround(*number));
    flaws.push_back(
        make_finding(rules::bad_number, tile.tileset->place,
                     fmt::format("{} of tile {} in \"{}\" is \"{}\", not a number from -128 to 127",
                                 height.name, tile.index, tile.tileset->name, height.value)));
    return std::nullopt;
}

TileEffect effect_of(TileRef tile, const LoadOptions& options, Findings& flaws) {
    const TileInfo* info = tile.info();
    if (info == nullptr) return {};
    const CellProperties said = cell_properties(info->properties, options.property_names);
    return {
        .clears = said.walkable == true,
        .blocks_walking = said.blocks_walking(),
        .blocks_flying = said.blocks_flying(),
        .has_shapes = !info->collision.empty(),
        .flyable = said.flyable == true,
        .height = said.height != nullptr ? tile_height(*said.height, tile, flaws) : std::nullopt};
}

bool is_invisible(TileRef tile) {
    try {
        const TileArt art = art_of(tile);
        if (!art.picture) return false;
        const Image& pixels = art.picture.pixels();
        for (const PixelPos at : intersect(art.part, pixels.bounds())) {
            if (pixels[at].a != 0) return false;
        }
        return true;
    } catch (const Error& unreadable) {
        throw Error(tile.tileset->place,
                    std::string("which collision tiles block depends on their picture: ") +
                        unreadable.what());
    }
}

/// How a tile's picture lies on the map.
struct PicturePlace {
    PixelPoint pivot;   ///< On the map.
    PixelPoint corner;  ///< Of the drawn picture, from the pivot and before it is turned.
    PixelPoint size;    ///< As drawn.
    double degrees = 0;
    std::uint32_t flips = 0;

    /// `part` is a point of the picture, in fractions of its size.
    PixelPoint operator()(PixelPoint part) const {
        if ((flips & Tile::flip_diagonal) != 0) std::swap(part.x, part.y);
        if ((flips & Tile::flip_horizontal) != 0) part.x = 1 - part.x;
        if ((flips & Tile::flip_vertical) != 0) part.y = 1 - part.y;
        const auto [x, y] = corner + PixelPoint{part.x * size.x, part.y * size.y};
        const double sine = std::sin(degrees * std::numbers::pi / 180);
        const double cosine = std::cos(degrees * std::numbers::pi / 180);
        return pivot + PixelPoint{x * cosine - y * sine, x * sine + y * cosine};
    }
};

std::vector<Shape> place_shapes(TileRef tile, Size size, const PicturePlace& place,
                                const Projection& projection) {
    // The shapes of an isometric tileset are drawn on one tile of its grid, at the picture's foot.
    const Tileset& tileset = *tile.tileset;
    Projection drawn_on;
    PixelPoint origin;
    if (tileset.isometric_grid) {
        const Size grid = tileset.grid == Size{} ? tileset.tile_size : tileset.grid;
        drawn_on = {.orientation = Orientation::isometric, .tile = grid};
        origin = {grid.width / 2.0, 1.0 * (size.height - grid.height)};
    }
    std::vector<Shape> shapes;
    for (const Shape& shape : tile.info()->collision) {
        Shape& placed = shapes.emplace_back(
            Shape{.kind = shape.kind == ShapeKind::polyline ? shape.kind : ShapeKind::polygon});
        for (const PlanePoint point : outline_of(drawn_on, shape)) {
            const PixelPoint pixel = origin + to_pixels(drawn_on, point);
            placed.points.push_back(
                to_plane(projection, place({pixel.x / size.width, pixel.y / size.height})));
        }
    }
    return shapes;
}

Size nonzero_size_of(TileRef tile) {
    const Size size = pixel_size_of(tile);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

}  // namespace

bool tiles_describe_cells(const Scene& map, const LoadOptions& options) {
    for (const TilesetUse& use : map.tilesets) {
        if (role_of(use.tileset->properties) == roles::collision) continue;
        for (const auto& [index, info] : use.tileset->tiles) {
            const CellProperties said = cell_properties(info.properties, options.property_names);
            if (said.walkable || said.solid || said.flyable || said.height != nullptr ||
                !info.collision.empty())
                return true;
        }
    }
    return false;
}

TileTable<TileEffect> ordinary_effects(const Scene& map, const LoadOptions& options,
                                       Findings& flaws) {
    return TileTable<TileEffect>(
        [&](Tile tile) { return effect_of(find_tile(map.tilesets, tile), options, flaws); });
}

TileTable<TileEffect> collision_effects(const Scene& map, const LoadOptions& options,
                                        Findings& flaws) {
    return TileTable<TileEffect>([&](Tile id) {
        const TileRef tile = find_tile(map.tilesets, id);
        TileEffect effect = effect_of(tile, options, flaws);
        if (!id.empty() && !effect.clears && !effect.blocks_walking && !is_invisible(tile)) {
            effect.blocks_walking = true;
            effect.blocks_flying = !effect.flyable;
        }
        effect.clears = effect.has_shapes = false;
        return effect;
    });
}

bool is_flyable(const Properties& properties, const LoadOptions& options) {
    return cell_properties(properties, options.property_names).flyable == true;
}

std::vector<Shape> collision_shapes(const Scene& map, Tile tile, TilePos at) {
    const TileRef found = find_tile(map.tilesets, tile);
    const Size size = nonzero_size_of(found);
    Size drawn = found.tileset->scale_to_grid ? map.projection.tile : size;
    PicturePlace place{.flips = tile.flips()};
    if (map.projection.orientation == Orientation::hexagonal) {
        place.degrees = ((place.flips & Tile::flip_diagonal) != 0 ? 60 : 0) +
                        ((place.flips & Tile::rotate_120) != 0 ? 120 : 0);
        place.flips &= ~Tile::flip_diagonal;
    } else if ((place.flips & Tile::flip_diagonal) != 0) {
        std::swap(drawn.width, drawn.height);
    }
    const PixelRect box = tile_box(map.projection, at);
    const PixelPos offset = found.tileset->offset;
    place.size = {1.0 * drawn.width, 1.0 * drawn.height};
    place.corner = {-place.size.x / 2, -place.size.y / 2};
    place.pivot = {box.x + offset.x + place.size.x / 2, box.bottom() + offset.y - place.size.y / 2};
    return place_shapes(found, size, place, map.projection);
}

std::vector<Shape> collision_shapes(const Scene& map, const Object& object,
                                    PlanePoint layer_offset) {
    const TileRef found = find_tile(map.tilesets, object.tile);
    const Size size = nonzero_size_of(found);
    const PixelPoint anchor = anchor_fraction(found, map.projection);
    const PixelPos offset = found.tileset->offset;
    const Shape& shape = object.shape;
    const PicturePlace place{.pivot = to_pixels(map.projection, shape.position + layer_offset),
                             .corner = {(1.0 * offset.x / size.width - anchor.x) * shape.width,
                                        (1.0 * offset.y / size.height - anchor.y) * shape.height},
                             .size = {shape.width, shape.height},
                             .degrees = shape.rotation,
                             .flips = object.tile.flips()};
    return place_shapes(found, size, place, map.projection);
}

}  // namespace libmap::tiled
