#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libmap/scene/tileset.hpp"

namespace libmap {

/// Something placed freely on a map that is no region, entity or building: a decoration, an
/// anchor, a collision shape. A region that shows a tile is an object as well, with the same id.
struct Object {
    int id = 0;
    std::string name;
    std::string type;
    Shape shape;
    Tile tile;  ///< If set, drawn at the shape's size and hung from its position.
    bool visible = true;
    Properties properties;
    Place place;
    double opacity = 1;  ///< Multiplies its layer's.

    friend bool operator==(const Object&, const Object&) = default;
};

enum class LayerKind : std::uint8_t { tiles, objects, image, group };

/// How a layer's colours mix with those below it. The formulas are those of SVG and CSS.
enum class BlendMode : std::uint8_t {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion
};

using TileGrid = Grid<Tile, TileSpace>;

struct Layer {
    LayerKind kind = LayerKind::tiles;
    int id = 0;  ///< Unique in the scene; 0 in files that do not number their layers.
    std::string name;
    std::string type;
    bool visible = true;
    // Within a group, offsets add, and opacity and tint multiply.
    double opacity = 1;
    Rgba tint{255, 255, 255, 255};
    PixelPoint offset;
    Properties properties;
    Place place;

    TileGrid tiles;  ///< Of a tile layer. Its bounds are the scene's.

    std::vector<Object> objects;  ///< Of an object layer.
    bool sort_by_y = true;        ///< Otherwise objects are drawn in their order here.

    Picture picture;  ///< Of an image layer.
    bool repeat_x = false;
    bool repeat_y = false;

    std::vector<Layer> children;  ///< Of a group, lowest first.

    bool locked = false;  ///< In the editor. A group's lock holds for all that is in it.
    BlendMode blend = BlendMode::normal;

    friend bool operator==(const Layer&, const Layer&) = default;
};

/// Marks a tile layer, such as walls, whose tiles stand upright: they are sorted by depth together
/// with buildings and actors.
inline constexpr std::string_view standing_property = "tilewright:standing";

/// Every layer of a tree in drawing order, each group before what it holds.
std::vector<const Layer*> all_layers(const std::vector<Layer>& layers);
std::vector<Layer*> all_layers(std::vector<Layer>& layers);

}  // namespace libmap
