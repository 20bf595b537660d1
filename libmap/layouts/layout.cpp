#include "libmap/layouts/layout.hpp"

#include "libmap/core/error.hpp"

namespace libmap::layouts {

WangId id_of_mask(Mask mask, std::uint8_t terrain, std::uint8_t ground, TerrainKind kind) {
    WangId id{};
    for (int side = 0; side < 8; ++side) {
        if (has_side(kind, side)) id[side] = has_bit(mask, side) ? terrain : ground;
    }
    return id;
}

std::span<const Layout> all_layouts() {
    using enum TerrainKind;
    constexpr Mask no = unused;
    constexpr Mask dia = maybe_diagonal;
    constexpr Mask var = maybe_variant;
    // clang-format off
    static const std::vector<Layout> table{
        {"a2", mixed, {2, 3},
         {no,  85,
          28, 112,
           7, 193}, Quarters::a2},
        {"five", mixed, {5, 1}, {0, 17, 68, 85, 255}, Quarters::five},
        {"blob-godot", mixed, {12, 4},
         {16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
          17, 21, 85, 81,  29, 127, 253, 113, 31, 119,  no, 245,
           1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
           0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193}},
        {"blob-tilesetter", mixed, {11, 5},
         {28, 124, 112, 16, 20, 116,  92,  80,  84, 221,  no,
          31, 255, 241, 17, 23, 247, 223, 209, 215, 119,  no,
           7, 199, 193,  1, 29, 253, 127, 113, 125,  93, 117,
           4,  68,  64,  0,  5, 197,  71,  65,  69,  87, 213,
          no,  no,  no, no, 21, 245,  95,  81,  85,  no,  no}},
        {"corners", corner, {4, 4},
         { 32,  10, 168,  40,
          136,  42, 170, 162,
            2, 130, 138, 160,
            0,   8,  34, 128}},
        {"sides", edge, {4, 4},
         {16, 20, 84, 80,
          17, 21, 85, 81,
           1,  5, 69, 65,
           0,  4, 68, 64}},
        {"nine-four", corner, {5, 3},
         { 8,  40,  32, 162, 138,
          10, 170, 160, 168,  42,
           2, 130, 128, dia, dia}},
        {"nine-nine", corner, {6, 3},
         { 8,  40,  32, 162, 130, 138,
          10, 170, 160, 160,   0,  10,
           2, 130, 128, 168,  40,  42}},
        {"lpc", corner, {3, 6},
         { no, 162, 138,
           no, 168,  42,
            8,  40,  32,
           10, 170, 160,
            2, 130, 128,
          var, var, var}}};
    // clang-format on
    return table;
}

const Layout& layout_named(std::string_view name) {
    for (const Layout& layout : all_layouts()) {
        if (layout.name == name) return layout;
    }
    throw Error("there is no layout \"" + std::string(name) + '"');
}

}  // namespace libmap::layouts
