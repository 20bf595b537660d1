#include "libmap/tiling/wall_joiner.hpp"

#include <fmt/core.h>

#include "libmap/core/text.hpp"

namespace libmap::tiling {
namespace {

/// "stands alone", or "joins north, east"
std::string describe_piece(int piece) {
    constexpr std::array<std::string_view, 4> names{"north", "east", "south", "west"};
    std::vector<std::string> sides;
    for (const int edge : edge_sides) {
        if ((piece & piece_bit(edge)) != 0) sides.emplace_back(names[edge / 2]);
    }
    return sides.empty() ? "stands alone" : "joins " + join(sides, ", ");
}

}  // namespace

bool lay_piece(Layer& layer, TilePos tile, const WallStyle& style, int piece,
               TileFindings& missing) {
    const Tile chosen = style.piece(piece, tile);
    if (!chosen.empty()) {
        layer.tiles[tile] = chosen;
        return true;
    }
    Finding* finding = missing.add(tile, [&] {
        return fmt::format("the wall style \"{}\" has no piece {:02} ({}) for {}", style.name,
                           piece, describe_piece(piece), missing.where(tile));
    });
    if (finding != nullptr && piece == 0) {
        finding->help =
            fmt::format("give the tile that stands alone the property {}", lone_property);
    }
    return false;
}

std::size_t block_tile(Scene& scene, TilePos tile) {
    if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
    std::size_t count = 0;
    for (const CellPos cell : cells_of(scene.projection, tile)) {
        if (!scene.cells.walkable(cell)) continue;
        scene.cells.walk_blocked().set(cell, true);
        scene.cells.fly_blocked().set(cell, true);
        ++count;
    }
    return count;
}

}  // namespace libmap::tiling
