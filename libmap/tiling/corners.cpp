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

bool has_terrain(std::uint64_t key, Rank terrain) {
    return static_cast<Rank>(key >> 8) == terrain || static_cast<Rank>(key >> 24) == terrain ||
           static_cast<Rank>(key >> 40) == terrain || static_cast<Rank>(key >> 56) == terrain;
}

}  // namespace

Vertices highest_corners(const Painting& painting) {
    const TileRect known = painting.survey.known;
    Vertices vertices(painting.survey.numbers.bounds());
    for (int y = known.y; y < known.bottom(); ++y) {
        const CornerOffsets offsets =
            corner_offsets(painting.lattice, {known.x, y}, vertices.bounds().width);
        const Reading* readings = painting.readings.data();
        const std::uint32_t* numbers = &painting.survey.numbers[{known.x, y}];
        Rank* row = &vertices[{known.x, y}];
        for (int x = 0; x < known.width; ++x) {
            const std::uint64_t key = key_of(readings[numbers[x]].id);
            const auto [a, b, c, d] = offsets[x & 1];
            row[x + a] = std::max(row[x + a], static_cast<Rank>(key >> 8 * top_right));
            row[x + b] = std::max(row[x + b], static_cast<Rank>(key >> 8 * bottom_right));
            row[x + c] = std::max(row[x + c], static_cast<Rank>(key >> 8 * bottom_left));
            row[x + d] = std::max(row[x + d], static_cast<Rank>(key >> 8 * top_left));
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
    const TileRect area = painting.survey.area;
    std::vector<TilePos> overgrown;
    for (int y = area.y; y < area.bottom(); ++y) {
        const CornerOffsets offsets =
            corner_offsets(painting.lattice, {area.x, y}, vertices.bounds().width);
        const Reading* readings = painting.readings.data();
        const std::uint32_t* numbers = &painting.survey.numbers[{area.x, y}];
        const Rank* row = &vertices[{area.x, y}];
        for (int x = 0; x < area.width; ++x) {
            const Reading& present = readings[numbers[x]];
            const auto [a, b, c, d] = offsets[x & 1];
            const std::uint64_t key = std::uint64_t{row[x + a]} << 8 * top_right |
                                      std::uint64_t{row[x + b]} << 8 * bottom_right |
                                      std::uint64_t{row[x + c]} << 8 * bottom_left |
                                      std::uint64_t{row[x + d]} << 8 * top_left;
            if (key == key_of(present.id)) continue;
            const TilePos tile{area.x + x, y};
            const auto id = std::bit_cast<WangId>(key);
            if (present.is_terrain()) {
                placer.place(tile, id, present.set);
                if (present.plain && !has_terrain(key, present.highest[0]))
                    overgrown.push_back(tile);
            } else if (present.kind == Reading::Kind::empty &&
                       grows_on_empty(painting.palette, id)) {
                placer.place(tile, id, 0);
            }
        }
    }
    return overgrown;
}

}  // namespace libmap::tiling
