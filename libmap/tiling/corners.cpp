#include "libmap/tiling/corners.hpp"

#include <algorithm>

namespace libmap::tiling {

namespace {

/// From a tile's place in a grid to those of its corners' vertices, for even and for odd columns.
using CornerOffsets = std::array<std::array<std::ptrdiff_t, 4>, 2>;

CornerOffsets corner_offsets(const Lattice& lattice, TilePos first_in_row, int stride) {
    CornerOffsets offsets{};
    for (const int column : {0, 1}) {
        const TilePos tile = first_in_row + TilePos{column, 0};
        for (const int corner : corner_sides) {
            const TilePos step = lattice.vertex(tile, corner) - tile;
            offsets[column][corner / 2] = std::ptrdiff_t{step.y} * stride + step.x;
        }
    }
    return offsets;
}

/// A tile's four corner terrains, a byte each, in the order of `corner_sides`.
using Corners = std::uint32_t;

/// By a survey's numbers.
std::vector<Corners> corners_by_number(const Painting& painting) {
    std::vector<Corners> all;
    all.reserve(painting.readings.size());
    for (const TileTerrain& reading : painting.readings) {
        Corners& corners = all.emplace_back();
        for (int i = 0; i < 4; ++i) corners |= Corners{reading.id[corner_sides[i]]} << 8 * i;
    }
    return all;
}

/// Calls `visit(x, vertex, shift)` for each corner of each tile in a row, with the vertex's offset
/// and the corner's place in `Corners`. One corner at a time, so that the loops are vectorised.
template <class Visit>
void visit_corners(const CornerOffsets& offsets, int width, Visit visit) {
    for (int i = 0; i < 4; ++i) {
        if (const std::ptrdiff_t offset = offsets[0][i]; offset == offsets[1][i]) {
            for (int x = 0; x < width; ++x) visit(x, x + offset, 8 * i);
        } else {
            for (int x = 0; x < width; ++x) visit(x, x + offsets[x & 1][i], 8 * i);
        }
    }
}

std::uint64_t key_of_corners(std::uint64_t corners) {
    return (corners & 0xFF) << 8 * top_right | (corners >> 8 & 0xFF) << 8 * bottom_right |
           (corners >> 16 & 0xFF) << 8 * bottom_left | (corners >> 24) << 8 * top_left;
}

/// `wanted`, with the present terrain at each corner that is to stay as drawn.
Corners without_as_drawn(Corners wanted, Corners present) {
    for (Corners corner = as_drawn; corner != 0; corner <<= 8) {
        if ((wanted & corner) == corner) wanted = (wanted & ~corner) | (present & corner);
    }
    return wanted;
}

bool has_terrain(std::uint64_t key, Rank terrain) {
    return static_cast<Rank>(key >> 8) == terrain || static_cast<Rank>(key >> 24) == terrain ||
           static_cast<Rank>(key >> 40) == terrain || static_cast<Rank>(key >> 56) == terrain;
}

}  // namespace

Vertices highest_corners(const Painting& painting) {
    const TileRect known = painting.survey.known;
    Vertices vertices(painting.survey.numbers.bounds());
    const std::vector<Corners> by_number = corners_by_number(painting);
    std::vector<Corners> present(known.width);
    for (int y = known.y; y < known.bottom(); ++y) {
        const std::uint32_t* numbers = &painting.survey.numbers[{known.x, y}];
        for (std::size_t x = 0; x < present.size(); ++x) present[x] = by_number[numbers[x]];
        visit_corners(corner_offsets(painting.lattice, {known.x, y}, vertices.bounds().width),
                      known.width,
                      [row = &vertices[{known.x, y}], tiles = present.data()](
                          int x, std::ptrdiff_t vertex, int shift) {
                          row[vertex] = std::max(row[vertex], static_cast<Rank>(tiles[x] >> shift));
                      });
    }
    return vertices;
}

bool grows_on_empty(const Palette& palette, const WangId& id) {
    return id != WangId{} && std::all_of(id.begin(), id.end(), [&](Rank rank) {
               return rank == 0 || palette.terrains[rank].fades;
           });
}

std::vector<TilePos> lay_corners(const Painting& painting, const Vertices& vertices,
                                 const std::function<bool(TilePos)>& may_change, Placer& placer) {
    const TileRect area = painting.survey.area;
    std::vector<TilePos> overgrown;
    const std::vector<Corners> by_number = corners_by_number(painting);
    std::vector<Corners> wanted;
    for (int y = area.y; y < area.bottom(); ++y) {
        wanted.assign(area.width, 0);
        visit_corners(corner_offsets(painting.lattice, {area.x, y}, vertices.bounds().width),
                      area.width,
                      [row = &vertices[{area.x, y}], tiles = wanted.data()](
                          int x, std::ptrdiff_t vertex, int shift) {
                          tiles[x] |= Corners{row[vertex]} << shift;
                      });
        const std::uint32_t* numbers = &painting.survey.numbers[{area.x, y}];
        for (int x = 0; x < area.width; ++x) {
            if (wanted[x] == by_number[numbers[x]]) continue;
            const TileTerrain& present = painting.readings[numbers[x]];
            const TilePos tile{area.x + x, y};
            const Corners corners = without_as_drawn(wanted[x], by_number[numbers[x]]);
            if (corners == by_number[numbers[x]] || !may_change(tile)) continue;
            const std::uint64_t key = key_of_corners(corners);
            const auto id = std::bit_cast<WangId>(key);
            if (present.is_terrain()) {
                placer.place(tile, id, present.set);
                if (present.plain && !present.is_base_ground() &&
                    !has_terrain(key, present.highest[0]))
                    overgrown.push_back(tile);
            } else if (present.kind == TileTerrain::Kind::empty &&
                       grows_on_empty(painting.palette, id)) {
                placer.place(tile, id, 0);
            }
        }
    }
    return overgrown;
}

}  // namespace libmap::tiling
