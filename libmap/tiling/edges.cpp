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

/// Tells where tiles of an edge or mixed set disagree on purpose, or out of sight.
class MeantEnds {
public:
    MeantEnds(const Painting& painting, const Sight& sight, bool infinite)
        : painting_(painting), sight_(sight), infinite_(infinite) {
        if (painting.palette.kind == TerrainKind::mixed)
            fills_ = tiles_that_fill(painting.survey, painting.lattice);
    }

    /// Whether the tile's terrain goes on beyond that side, in something that the set does not
    /// know: off the map, into a decoration, or on another layer.
    bool runs_on(TilePos tile, int side) const {
        const TileTerrain& self = painting_[tile];
        const TilePos next = painting_.lattice.neighbour(tile, side);
        const TileTerrain& other = painting_[next];
        if (other.is_terrain() || self.id[side] <= painting_.palette.base) return false;
        if (other.kind == TileTerrain::Kind::beyond) return !self.plain && !infinite_;
        if (other.kind == TileTerrain::Kind::foreign) {
            // A blob that is painted on ground needs a rim, but one that lies along a wall does
            // not.
            if (!self.plain || (!fills_.empty() && !fills_[painting_.survey.numbers[next]]))
                return true;
        }
        if (side % 2 == 1) {
            return runs_on(tile, side_after(side, -1)) || runs_on(tile, side_after(side, 1));
        }
        return (!self.plain || !fills_.empty()) && sight_.meets_other_layer(tile, side);
    }

    /// Whether the layers above cover the border. Rough paint of an edge set is joined even so.
    bool is_hidden(TilePos tile, int side) const {
        if (sight_.is_alone() || (fills_.empty() && painting_[tile].plain)) return false;
        const auto is_open = [&](int turn) {
            const int beside = side_after(side, turn);
            return sight_.is_open(side % 2 == 0 ? HalfEdge{tile, side, beside}
                                                : HalfEdge{tile, beside, side});
        };
        return !is_open(-1) && !is_open(1);
    }

private:
    const Painting& painting_;
    const Sight& sight_;
    bool infinite_;
    std::vector<bool> fills_;  ///< By the survey's numbers; only for a mixed set.
};

}  // namespace

Joiner joiner_of(const TileTerrain& reading, const Palette& palette, bool infinite) {
    if (reading.is_terrain()) return {reading.id, reading.highest, false, reading.lone};
    // A set that draws its own ground fills the map; any other is laid over what is there.
    const bool overlay = palette.base == 0 || palette.has_lone_piece;
    bool open = false;
    switch (reading.kind) {
        case TileTerrain::Kind::beyond:
            open = !palette.walls && !(infinite && overlay);
            break;
        case TileTerrain::Kind::empty:
            open = !palette.walls && infinite && !overlay;
            break;
        default:
            open = palette.walls || !overlay;
    }
    return {plain_id(palette.kind, palette.base), {palette.base, palette.base}, open, false};
}

bool join_tile(TilePos at, const TileTerrain& present, const Joiner& self,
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

std::vector<TilePos> lay_edges(const Painting& painting, bool infinite, const Sight& sight,
                               const EditableTiles& editable, bool every_seam, Placer& placer) {
    const Palette& palette = painting.palette;
    const Survey& survey = painting.survey;
    const Lattice& lattice = painting.lattice;
    std::vector<Joiner> joiners;
    for (const TileTerrain& reading : painting.readings)
        joiners.push_back(joiner_of(reading, palette, infinite));

    const MeantEnds meant(painting, sight, infinite);
    const auto runs_on = [&](TilePos tile, int side) {
        const bool at_edit = editable.edit_at(lattice.neighbour(tile, side)) != nullptr;
        return !every_seam && !at_edit && meant.runs_on(tile, side);
    };

    enum Mark : std::uint8_t { unsettled = 1, beside_unsettled = 2 };
    Grid<std::uint8_t, TileSpace> marks(survey.numbers.bounds());
    const auto unsettle = [&](TilePos tile) {
        if (!survey.known.contains(tile)) return;
        if (editable.knows_edits() && editable.edit_at(tile) == nullptr) return;
        marks[tile] |= unsettled;
        for (int side = 0; side < 8; ++side)
            marks[lattice.neighbour(tile, side)] |= beside_unsettled;
    };
    for (const TilePos tile : survey.known) {
        if (!painting[tile].is_terrain()) continue;
        const Joiner& self = joiners[survey.numbers[tile]];
        if (self.unsettled) unsettle(tile);
        for (int side = 0; side < 8; side += palette.kind == TerrainKind::mixed ? 1 : 2) {
            const TilePos next = lattice.neighbour(tile, side);
            if (!disagrees(palette.kind, self, joiners[survey.numbers[next]], side) ||
                runs_on(tile, side))
                continue;
            if (editable.knows_edits()) {
                unsettle(next);  // It may have been erased.
            } else if (!every_seam && meant.is_hidden(tile, side)) {
                continue;
            }
            unsettle(tile);
        }
    }

    const auto joiner_at = [&](TilePos tile) {
        Joiner joiner = joiners[survey.numbers[tile]];
        joiner.unsettled = (marks[tile] & unsettled) != 0;
        return joiner;
    };
    std::vector<TilePos> vanished;
    for (const TilePos tile : survey.area) {
        if (marks[tile] == 0 || !painting[tile].is_terrain() || !editable.may_change(tile))
            continue;
        std::array<Joiner, 8> around;
        for (int side = 0; side < 8; ++side) {
            around[side] = joiner_at(lattice.neighbour(tile, side));
            around[side].open |= runs_on(tile, side);
        }
        if (join_tile(tile, painting[tile], joiner_at(tile), around, palette, placer))
            vanished.push_back(tile);
    }
    return vanished;
}

}  // namespace libmap::tiling
