#include "libmap/tiling/patches.hpp"

namespace libmap::tiling {

void for_each_patch(std::span<const TilePos> tiles, const Lattice& lattice,
                    const std::function<bool(TilePos, TilePos)>& alike,
                    const std::function<bool(std::span<const TilePos>)>& visit) {
    Grid<std::uint8_t, TileSpace> waiting(box_around(tiles).grown(Lattice::reach));
    for (const TilePos tile : tiles) waiting[tile] = 1;
    std::vector<TilePos> patch;
    for (const TilePos first : tiles) {
        if (waiting[first] == 0) continue;
        waiting[first] = 0;
        patch = {first};
        for (std::size_t i = 0; i < patch.size(); ++i) {
            for (int side = 0; side < 8; ++side) {
                const TilePos next = lattice.neighbour(patch[i], side);
                if (waiting[next] == 0 || !alike(first, next)) continue;
                waiting[next] = 0;
                patch.push_back(next);
            }
        }
        if (!visit(patch)) return;
    }
}

TileRect box_around(std::span<const TilePos> tiles) {
    TileRect box;
    for (const TilePos tile : tiles) box = unite(box, {tile.x, tile.y, 1, 1});
    return box;
}

}  // namespace libmap::tiling
