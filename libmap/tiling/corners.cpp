#include "libmap/tiling/corners.hpp"

#include <algorithm>

namespace libmap::tiling {

Vertices highest_corners(const Painting& painting) {
    Vertices vertices(painting.survey.numbers.bounds());
    for (const TilePos tile : painting.survey.known) {
        const WangId id = painting[tile].id;
        for (const int corner : corner_sides) {
            Rank& vertex = vertices[painting.lattice.vertex(tile, corner)];
            vertex = std::max(vertex, id[corner]);
        }
    }
    return vertices;
}

bool grows_on_empty(const Palette& palette, const WangId& id) {
    return id != WangId{} && std::all_of(id.begin(), id.end(), [&](Rank rank) {
               return rank == 0 || palette.terrains[rank].fades;
           });
}

std::vector<TilePos> lay_corners(const Painting& painting, const Vertices& vertices,
                                 Placer& placer) {
    std::vector<TilePos> overgrown;
    for (const TilePos tile : painting.survey.area) {
        const Reading& present = painting[tile];
        const WangId id = corners_of(vertices, painting.lattice, tile);
        if (key_of(id) == key_of(present.id)) continue;
        if (present.is_terrain()) {
            placer.place(tile, id, present.set);
            const Rank own = present.highest[0];
            if (key_of(present.id) == key_of(plain_id(TerrainKind::corner, own)) &&
                std::find(id.begin(), id.end(), own) == id.end()) {
                overgrown.push_back(tile);
            }
        } else if (present.kind == Reading::Kind::empty && grows_on_empty(painting.palette, id)) {
            placer.place(tile, id, 0);
        }
    }
    return overgrown;
}

}  // namespace libmap::tiling
