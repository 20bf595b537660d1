#include "libmap/tiling/edges.hpp"

#include <algorithm>

namespace libmap::tiling {
namespace {

/// The highest terrain that both are or lie on.
Rank common_ground(const Palette& palette, Rank a, Rank b) {
    while (a != b && std::min(a, b) > palette.base) {
        Rank& higher = a > b ? a : b;
        higher = palette.terrains[higher].ground;
    }
    return a == b ? std::max(a, palette.base) : palette.base;
}

Rank shared_terrain(const Palette& palette, const Joiner& a, const Joiner& b) {
    if (a.highest[0] == b.highest[0]) return std::max(a.highest[0], palette.base);
    Rank shared = 0;
    for (const Rank mine : a.highest) {
        for (const Rank theirs : b.highest)
            shared = std::max(shared, common_ground(palette, mine, theirs));
    }
    return shared;
}

/// The terrain of the edge on the `side` of `a`, where `b` lies. They are not both open.
Rank edge_terrain(const Palette& palette, const Joiner& a, const Joiner& b, int side) {
    if (a.open) return edge_terrain(palette, b, a, opposite(side));
    if (!a.unsettled && !b.unsettled) return a.id[side];
    return b.open ? a.highest[0] : shared_terrain(palette, a, b);
}

Rank corner_terrain(const Palette& palette, const Joiner& self, const std::array<Joiner, 8>& around,
                    int corner) {
    // The four tiles at the vertex, and from each the side on which the next one lies.
    const std::array ring{&self, &around[side_after(corner, -1)], &around[corner],
                          &around[side_after(corner, 1)]};
    if (std::none_of(ring.begin(), ring.end(),
                     [](const Joiner* tile) { return tile->unsettled; })) {
        return self.id[corner];
    }
    Rank terrain = self.highest[0];
    for (int i = 0; i < 4; ++i) {
        const Joiner& from = *ring[i];
        const Joiner& to = *ring[(i + 1) % 4];
        if (from.open && to.open) continue;
        const Rank edge = edge_terrain(palette, from, to, side_after(corner, 2 * i - 1));
        terrain = i == 0 ? edge : common_ground(palette, terrain, edge);
    }
    return terrain;
}

WangId joined_id(const Palette& palette, const Joiner& self, const std::array<Joiner, 8>& around) {
    WangId id{};
    for (const int edge : edge_sides) id[edge] = edge_terrain(palette, self, around[edge], edge);
    if (palette.kind == TerrainKind::mixed) {
        for (const int corner : corner_sides)
            id[corner] = corner_terrain(palette, self, around, corner);
        return id;
    }
    // A road runs off the map where it was painted so or heads that way, not where it follows the
    // edge.
    if (self.id == plain_id(palette.kind, palette.base)) return id;
    for (const int edge : edge_sides) {
        const bool heads_out =
            id[opposite(edge)] == id[edge] && !around[opposite(edge)].open && !palette.walls;
        if (around[edge].open && !heads_out) id[edge] = self.id[edge];
    }
    return id;
}

bool disagrees(TerrainKind kind, const Joiner& self, const Joiner& other, int side) {
    if (other.open) return false;
    if (self.id[side] != other.id[opposite(side)]) return true;
    return kind == TerrainKind::mixed && side % 2 == 0 &&
           (self.id[side_after(side, 1)] != other.id[side_after(side, 3)] ||
            self.id[side_after(side, -1)] != other.id[side_after(side, -3)]);
}

}  // namespace

Joiner joiner_of(const Reading& reading, const Palette& palette, bool infinite) {
    if (reading.is_terrain()) return {reading.id, reading.highest, false, reading.lone};
    // A set that draws its own ground fills the map; any other is laid over what is there.
    const bool overlay = palette.base == 0 || palette.has_lone_piece;
    bool open = false;
    switch (reading.kind) {
        case Reading::Kind::beyond:
            open = !palette.walls && !(infinite && overlay);
            break;
        case Reading::Kind::empty:
            open = !palette.walls && infinite && !overlay;
            break;
        default:
            open = palette.walls || !overlay;
    }
    return {plain_id(palette.kind, palette.base), {palette.base, palette.base}, open, false};
}

bool join_tile(TilePos at, const Reading& present, const Joiner& self,
               const std::array<Joiner, 8>& around, const Palette& palette, Placer& placer) {
    const WangId id = joined_id(palette, self, around);
    const bool alone = id == plain_id(palette.kind, palette.base) && self.highest[0] > palette.base;
    if (present.is_terrain() && id == present.id &&
        present.lone == (alone && palette.has_lone_piece))
        return false;
    if (alone && placer.place_lone(at, present.set)) return false;
    placer.place(at, id, present.set);
    return alone && palette.base != 0;
}

std::vector<TilePos> lay_edges(const Painting& painting, bool infinite, const LockedTiles& locked,
                               Placer& placer) {
    const auto& [palette, survey, readings, lattice] = painting;
    std::vector<Joiner> joiners;
    for (const Reading& reading : readings)
        joiners.push_back(joiner_of(reading, palette, infinite));

    enum Mark : std::uint8_t { unsettled = 1, beside_unsettled = 2 };
    Grid<std::uint8_t, TileSpace> marks(survey.numbers.bounds());
    for (const TilePos tile : survey.known) {
        if (!painting[tile].is_terrain()) continue;
        const Joiner& self = joiners[survey.numbers[tile]];
        bool rough = self.unsettled;
        for (int side = 0; side < 8 && !rough; side += palette.kind == TerrainKind::mixed ? 1 : 2) {
            rough = disagrees(palette.kind, self,
                              joiners[survey.numbers[lattice.neighbour(tile, side)]], side);
        }
        if (!rough) continue;
        marks[tile] |= unsettled;
        for (int side = 0; side < 8; ++side)
            marks[lattice.neighbour(tile, side)] |= beside_unsettled;
    }

    const auto joiner_at = [&](TilePos tile) {
        Joiner joiner = joiners[survey.numbers[tile]];
        joiner.unsettled = (marks[tile] & unsettled) != 0;
        return joiner;
    };
    std::vector<TilePos> vanished;
    for (const TilePos tile : survey.area) {
        if (marks[tile] == 0 || !painting[tile].is_terrain() || locked[tile]) continue;
        std::array<Joiner, 8> around;
        for (int side = 0; side < 8; ++side)
            around[side] = joiner_at(lattice.neighbour(tile, side));
        if (join_tile(tile, painting[tile], joiner_at(tile), around, palette, placer))
            vanished.push_back(tile);
    }
    return vanished;
}

}  // namespace libmap::tiling
