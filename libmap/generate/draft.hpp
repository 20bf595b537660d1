#pragma once

#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "libmap/core/hash.hpp"
#include "libmap/generate/materials.hpp"

namespace libmap::generate {

/// What a generator wants on one tile.
struct Plot {
    Surface surface = Surface::none;
    Wall wall = Wall::none;
    Scenery scenery = Scenery::none;  ///< A wish: granted only where it is in nobody's way.
    std::int8_t height = 0;
    bool built_on = false;  ///< A building of `Draft::buildings` stands here.

    bool wet() const { return surface == Surface::sea || surface == Surface::water; }
    /// Dry ground with no wall or building.
    bool clear() const { return surface >= Surface::shore && wall == Wall::none && !built_on; }
};

/// A map before it has tiles and cells. Regions go to the nearest places that suit them.
struct Draft {
    Grid<Plot, TileSpace> plots;
    std::vector<std::pair<Art, CellPos>> buildings;
    TilePos start;
    bool start_anywhere = false;  ///< It goes to the largest area, wherever that is.
    std::vector<TileRect> exits;  ///< Good places for portals, the best first.
    std::vector<TileRect> lairs;  ///< The same for spawns.
    bool exact_regions = false;   ///< Each exit and lair becomes a region just where it is.
    Rgba background;

    TileRect bounds() const { return plots.bounds(); }
    Plot& operator[](TilePos tile) { return plots[tile]; }
    const Plot& operator[](TilePos tile) const { return plots[tile]; }
};

/// All void, with the start in the middle. Throws an `Error` if the size is past the limit.
Draft blank_draft(Size size, const Materials& materials);

/// The steps to a tile's neighbours: first the four that share a side.
inline constexpr std::array<TilePos, 8> around{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// The square that reaches `radius` tiles from `middle`.
constexpr TileRect square(TilePos middle, int radius = 0) {
    return TileRect{middle.x, middle.y, 1, 1}.grown(radius);
}

/// A way two tiles wide between two tiles, if they are in line.
constexpr TileRect passage(TilePos a, TilePos b) {
    return unite(TileRect{a.x - 1, a.y - 1, 2, 2}, TileRect{b.x - 1, b.y - 1, 2, 2});
}

constexpr TilePos middle_of(TileRect rect) {
    return {rect.x + rect.width / 2, rect.y + rect.height / 2};
}

double distance(TilePos a, TilePos b);
TilePos random_tile(TileRect within, Random& random);

/// Noise in [-1, 1] with features about `size` tiles across, and finer ones on them.
double landscape_noise(std::uint64_t seed, TilePos tile, double size);

/// The tiles within `limit` of a disc whose outline is bent by noise.
std::vector<TilePos> blob(TilePos middle, double radius, std::uint64_t seed, TileRect limit);

/// For each tile, roughly how many tiles away the nearest one is that `is_source`.
Grid<float, TileSpace> distances_from(const Draft& draft, bool (*is_source)(const Plot&));

/// Calls `enter` for `from`, and then for the side neighbours of each tile that it accepts.
/// It must not accept a tile twice.
void flood(TileRect bounds, TilePos from, const std::function<bool(TilePos)>& enter);

/// Whether all of `area` is within the map and clear.
bool all_clear(const Draft& draft, TileRect area);
void pave(Draft& draft, TileRect area, Surface surface);
/// Puts a wall on the outermost tiles of `area`.
void build_ring(Draft& draft, TileRect area, Wall wall);
/// Puts a wall, on `surface`, on each void tile that touches the ground.
void wall_in(Draft& draft, Wall wall, Surface surface);

/// How many tiles a building needs.
Size site_size(const BuildingArt& art, const Materials& materials);
/// Those tiles, with `middle` in their middle.
TileRect site_around(TilePos middle, const BuildingArt& art, const Materials& materials);
/// Builds on the tiles from `corner` on. Returns the tile in front of the door.
TilePos erect(Draft& draft, const Materials& materials, const Art& art, TilePos corner);

/// Adds a wall wherever two touch only at a corner.
void close_diagonal_gaps(Draft& draft);
/// Lowers the ground until it rises by at most 1 from tile to tile, except at walls.
void grade_slopes(Draft& draft);

}  // namespace libmap::generate
