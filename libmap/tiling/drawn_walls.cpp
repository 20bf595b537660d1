#include "libmap/tiling/drawn_walls.hpp"

#include <algorithm>
#include <bit>

#include "libmap/tiling/wall_joiner.hpp"

namespace libmap::tiling {
namespace {

constexpr int crossing_piece = 15;

}  // namespace

DrawnWalls::DrawnWalls(const Scene& scene, const Layer& layer, const Survey& survey,
                       std::span<const WallReading> readings, const Surroundings& surroundings,
                       const EditableTiles& editable)
    : survey_(survey),
      readings_(readings),
      editable_(editable),
      lattice_(scene.projection),
      sight_(scene, layer, surroundings),
      infinite_(scene.infinite),
      fills_(tiles_that_fill(survey, lattice_)),
      may_hold_ground_(wall_choice_for(scene, layer).may_be_ground) {}

bool DrawnWalls::is_near_edit(TilePos tile) const {
    return !editable_.knows_edits() || is_edited(tile) ||
           std::ranges::any_of(edge_sides,
                               [&](int side) { return is_edited(lattice_.neighbour(tile, side)); });
}

/// Off the map, into a tile that is no ground, or into what another layer draws.
bool DrawnWalls::leads_somewhere(TilePos tile, int side) const {
    const TilePos next = lattice_.neighbour(tile, side);
    const std::uint32_t number = survey_.numbers[next];
    if (number == Survey::beyond) return !infinite_;
    if (is_edited(next)) return false;
    const bool is_thing = !survey_.tiles[number].empty() && !may_hold_ground_ && !fills_[number];
    return is_thing || sight_.meets_other_layer(tile, side);
}

/// The arms that no wall of the layer answers, and that are to stay.
int DrawnWalls::meant_arms(TilePos tile) const {
    const int present = at(tile).piece;
    const int loose = present & ~needed_piece(lattice_, tile, [&](TilePos t) { return at(t); });
    int meant = 0;
    for (const int side : edge_sides) {
        if ((loose & piece_bit(side)) != 0 && leads_somewhere(tile, side)) meant |= piece_bit(side);
    }
    if (present != crossing_piece) return meant;
    // Crossings are what Tiled's brush lays as rough paint.
    const bool among_crossings = std::ranges::any_of(edge_sides, [&](int side) {
        return at(lattice_.neighbour(tile, side)).piece == crossing_piece;
    });
    return among_crossings || std::popcount(static_cast<unsigned>(loose)) > 1 ? 0 : meant;
}

/// Whether it has arms, and each meets another or is meant.
bool DrawnWalls::is_finished(TilePos tile) const {
    const int present = at(tile).piece;
    if (present == 0 || !survey_.area.contains(tile) || is_edited(tile)) return false;
    const int meant = meant_arms(tile);
    return std::ranges::all_of(edge_sides, [&](int side) {
        const WallReading next = at(lattice_.neighbour(tile, side));
        const bool meets =
            next.door || (next.is_wall() && (next.piece & piece_bit(opposite(side))) != 0);
        return (present & piece_bit(side)) == 0 || meets || (meant & piece_bit(side)) != 0;
    });
}

int DrawnWalls::piece_for(TilePos tile, bool every_seam) const {
    const int present = at(tile).piece;
    int piece = needed_piece(lattice_, tile, [&](TilePos next) { return at(next); });
    if (piece == present) return piece;
    if (!every_seam) piece |= meant_arms(tile);
    for (const int side : edge_sides) {
        const TilePos next = lattice_.neighbour(tile, side);
        const int arm = piece_bit(side);
        const bool untouched = editable_.knows_edits() && !is_edited(tile) && !is_edited(next);
        const bool apart = !every_seam && (piece & ~present & arm) != 0 && at(next).is_wall() &&
                           is_finished(tile) && is_finished(next);
        if (untouched || apart) piece = (piece & ~arm) | (present & arm);
    }
    return piece;
}

}  // namespace libmap::tiling
