// Walls for a user's own grid: the plan of each piece, raised a little.

#include <array>
#include <cmath>

#include "libmap/art/builtin.hpp"
#include "libmap/art/colour.hpp"
#include "libmap/art/parts.hpp"
#include "libmap/core/noise.hpp"
#include "libmap/scene/pack_assets.hpp"

namespace libmap {
namespace {

struct SimpleStyle {
    const char* name;
    art::Colour colour;
    double half_width;  ///< In tiles.
};

/// A point of a tile, from -0.5 to 0.5 along the grid's axes.
using FromMiddle = Point<TileSpace, double>;

FromMiddle from_middle(const Projection& grid, PixelPos pixel) {
    const double x = (pixel.x + 0.5) / grid.tile.width - 0.5;
    const double y = (pixel.y + 0.5) / grid.tile.height - 0.5;
    return has_square_tiles(grid.orientation) ? FromMiddle{x, y} : FromMiddle{y + x, y - x};
}

/// How far inside the piece's plan a point is; negative outside.
double depth_in_plan(int piece, double half_width, FromMiddle p) {
    if (std::max(std::abs(p.x), std::abs(p.y)) > 0.5) return -1;
    const bool arm_x = (piece & (p.x < 0 ? 8 : 2)) != 0;
    const bool arm_y = (piece & (p.y < 0 ? 1 : 4)) != 0;
    double away = std::max(std::abs(p.x), std::abs(p.y));
    if (arm_x) away = std::min(away, std::abs(p.y));
    if (arm_y) away = std::min(away, std::abs(p.x));
    return half_width - away;
}

Image draw_simple_piece(const Projection& grid, const SimpleStyle& style, int piece) {
    const int rise = (grid.tile.height + 2) / 3;
    Image image({0, 0, grid.tile.width, grid.tile.height + rise});
    for (const PixelPos foot : PixelRect::of(grid.tile)) {
        const FromMiddle p = from_middle(grid, foot);
        const double depth = depth_in_plan(piece, style.half_width, p);
        if (depth < 0) continue;
        // Rows come from back to front, so each column hides the side of those behind it.
        const double block =
            white_noise(61, static_cast<int>(p.x * 4 + 2), static_cast<int>(p.y * 4 + 2));
        image[foot] = art::opaque(style.colour * (depth < 0.05 ? 0.84 : 1 + 0.06 * block));
        for (int down = 1; down <= rise; ++down) {
            const bool joint = down % 4 == 0;
            image[foot + PixelPos{0, down}] = art::opaque(style.colour * (joint ? 0.48 : 0.62));
        }
    }
    return image;
}

}  // namespace

std::vector<std::shared_ptr<const Tileset>> builtin_wall_styles(const Projection& grid) {
    if (grid.tile == art::projection.tile && !has_square_tiles(grid.orientation)) {
        return art::draw_wall_styles();
    }
    constexpr std::array<SimpleStyle, 3> styles{{{"castle_wall", art::rgb(0xc4beaf), 0.34},
                                                 {"fence", art::rgb(0xb5874f), 0.1},
                                                 {"rock", art::rgb(0x8f867a), 0.46}}};
    std::vector<std::shared_ptr<const Tileset>> tilesets;
    for (const SimpleStyle& style : styles) {
        std::array<Image, pieces_per_wall_style> pieces;
        for (int i = 0; i < pieces_per_wall_style; ++i)
            pieces[i] = draw_simple_piece(grid, style, i);
        tilesets.push_back(pack_wall_pieces(grid, style.name, pieces));
    }
    return tilesets;
}

}  // namespace libmap
