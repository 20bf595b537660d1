// Auto-tiling gives each vertex the highest terrain of the four tiles that meet there. The same
// rule is applied here in advance, to know what the picture will show and block just that.

#include <algorithm>

#include "libmap/generate/assemble.hpp"
#include "libmap/meaning/ground.hpp"

namespace libmap::generate {
namespace {

/// Top left, top right, bottom left, bottom right.
using CornerPaints = std::array<int, 4>;

/// Vertex (x,y) is the top left corner of tile (x,y).
Grid<std::uint8_t, TileSpace> vertex_paints(const Draft& draft, const Materials& materials) {
    Grid<std::uint8_t, TileSpace> vertices(
        {0, 0, draft.bounds().width + 1, draft.bounds().height + 1});
    for (const TilePos tile : draft.bounds()) {
        const auto paint = static_cast<std::uint8_t>(materials.paint_of(draft[tile].surface));
        for (const TilePos vertex : TileRect{tile.x, tile.y, 2, 2}) {
            vertices[vertex] = std::max(vertices[vertex], paint);
        }
    }
    return vertices;
}

Footing footing_of(const Materials& materials, const CornerPaints& corners) {
    Footing footing;
    for (int i = 0; i < 4; ++i) {
        const Paint& paint = materials.paints[corners[i]];
        footing.add(i, paint.walk_blocked, paint.fly_blocked);
    }
    return footing;
}

/// The rim that land grows over water is as high as that land.
std::int8_t bank_height(const Draft& draft, const Materials& materials, TilePos tile) {
    std::optional<std::int8_t> lowest;
    for (const TilePos near : intersect(square(tile, 1), draft.bounds())) {
        if (materials.blocks(draft[near].surface)) continue;
        lowest = std::min(lowest.value_or(draft[near].height), draft[near].height);
    }
    return lowest.value_or(draft[tile].height);
}

void set_cells(Cells& cells, const Draft& draft, const Materials& materials, TilePos tile,
               const CornerPaints& corners) {
    const int n = materials.projection.cells_per_tile;
    const bool plain = corners == CornerPaints{corners[0], corners[0], corners[0], corners[0]};
    const Footing footing = footing_of(materials, corners);
    const bool is_bank = materials.blocks(draft[tile].surface);
    auto& heights = cells.edit_heights();
    for (const CellPos part : CellRect{0, 0, n, n}) {
        const CellPos cell{tile.x * n + part.x, tile.y * n + part.y};
        const Cell ground =
            plain ? Cell{footing.walkers[0], footing.fliers[0]} : footing.cell(part, n);
        if (ground.walk_blocked) cells.walk_blocked().set(cell, true);
        if (ground.fly_blocked) cells.fly_blocked().set(cell, true);
        heights[cell] = is_bank && !ground.walk_blocked ? bank_height(draft, materials, tile)
                                                        : draft[tile].height;
    }
}

}  // namespace

void lay_ground(Scene& scene, const Draft& draft, const Materials& materials, std::uint64_t seed) {
    const TilesetUse tileset = add_tileset(scene, materials.ground);
    TileGrid& tiles = add_tile_layer(scene, "Ground").tiles;
    scene.cells = Cells(cell_bounds(scene));
    const auto vertices = vertex_paints(draft, materials);
    for (const TilePos tile : scene.bounds) {
        const int own = materials.paint_of(draft[tile].surface);
        CornerPaints corners{own, own, own, own};
        if (own != 0 && materials.grows_rims) {
            for (int i = 0; i < 4; ++i) corners[i] = vertices[tile + TilePos{i % 2, i / 2}];
        }
        set_cells(scene.cells, draft, materials, tile, corners);
        // A tile that would keep none of its corners is painted as what it turns into. That moves
        // no vertex, and leaves no patch that vanishes.
        const int shown = *std::min_element(corners.begin(), corners.end());
        if (shown == 0) continue;
        tiles[tile] =
            tileset.tile(materials.paints[shown].pick(hash_position(~seed, tile.x, tile.y)));
    }
}

}  // namespace libmap::generate
