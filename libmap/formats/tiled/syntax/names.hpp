#pragma once

#include <array>
#include <string_view>

// Tiled's words for the values of the model's enumerations, in their order.

namespace libmap::tiled {

using namespace std::string_view_literals;

inline constexpr std::array orientation_names{"orthogonal"sv, "isometric"sv, "staggered"sv,
                                              "hexagonal"sv, "oblique"sv};
inline constexpr std::array render_order_names{"right-down"sv, "right-up"sv, "left-down"sv,
                                               "left-up"sv};
inline constexpr std::array layer_kind_names{"layer"sv, "objectgroup"sv, "imagelayer"sv, "group"sv};
inline constexpr std::array shape_kind_names{"point"sv,   ""sv,         "ellipse"sv,
                                             "polygon"sv, "polyline"sv, "capsule"sv};
inline constexpr std::array blend_mode_names{
    "normal"sv,     "add"sv,        "multiply"sv,    "screen"sv,     "overlay"sv,
    "darken"sv,     "lighten"sv,    "color-dodge"sv, "color-burn"sv, "hard-light"sv,
    "soft-light"sv, "difference"sv, "exclusion"sv};
inline constexpr std::array terrain_kind_names{"corner"sv, "edge"sv, "mixed"sv};
inline constexpr std::array alignment_names{
    "unspecified"sv, "topleft"sv, "top"sv,        "topright"sv, "left"sv,
    "center"sv,      "right"sv,   "bottomleft"sv, "bottom"sv,   "bottomright"sv};

}  // namespace libmap::tiled
