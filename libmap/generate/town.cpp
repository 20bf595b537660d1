// A walled town: two high streets that cross at a square, lanes, and lots that face south.

#include "libmap/generate/kinds.hpp"

namespace libmap::generate {
namespace {

/// From a street's middle to the fences beside it, in tiles.
constexpr int verge = 2;
/// What a fence and a way along it add to the length of a house.
constexpr int yard = 4;

/// Where the streets run across a side of `length`: one along each wall, one through the middle,
/// and others between them, at least `pitch` apart.
std::vector<int> street_lines(int length, int pitch) {
    std::vector<int> lines;
    for (const auto& [from, to] : {std::pair{2, length / 2}, {length / 2, length - 3}}) {
        const int blocks = std::max((to - from) / pitch, 1);
        for (int i = 0; i < blocks; ++i) lines.push_back(from + i * (to - from) / blocks);
    }
    lines.push_back(length - 3);
    return lines;
}

/// The smallest lot on which a typical house has a fenced yard.
Size usual_lot(const Materials& materials) {
    const Art house = materials.pick(Scenery::house, 0);
    const Size site = house ? site_size(*house, materials) : Size{3, 3};
    return {site.width + yard + 1, site.height + yard};
}

void plant_lot(Draft& draft, TileRect area, double density, Random& random) {
    constexpr std::array plants{Scenery::tree, Scenery::garden_tree, Scenery::bush, Scenery::bush};
    for (const TilePos tile : area) {
        if (draft[tile].surface != Surface::land || !random.chance(density)) continue;
        draft[tile].scenery = plants[random.below(plants.size())];
    }
}

void lay_out_park(Draft& draft, const Materials& materials, TileRect lot, Random& random) {
    if (materials.has_water() && std::min(lot.width, lot.height) >= 6) {
        for (const TilePos tile : blob(middle_of(lot), 3.2, random.next(), lot.grown(-1))) {
            draft[tile] = {.surface = Surface::water, .height = -1};
        }
    }
    plant_lot(draft, lot, 0.3, random);
    draft.lairs.push_back(square(lot.corner()));
}

/// A path from a door or a field to the street, through a gate.
void lay_drive(Draft& draft, TilePos from, TileRect lot) {
    for (TilePos tile = from; tile.y <= lot.bottom(); ++tile.y) {
        draft[tile].wall = Wall::none;
        if (draft[tile].surface == Surface::land) draft[tile].surface = Surface::path;
    }
}

void lay_out_field(Draft& draft, TileRect lot) {
    build_ring(draft, lot, Wall::fence);
    for (const TilePos tile : lot.grown(-2))
        draft[tile] = {Surface::path, Wall::none, Scenery::crop};
    lay_drive(draft, {middle_of(lot).x, lot.bottom() - 2}, lot);
}

/// Where the art has no houses, one is built of walls, in a fenced yard if there is room.
void lay_out_walled_home(Draft& draft, TileRect lot) {
    const bool has_yard = std::min(lot.width, lot.height) >= 3 + yard;
    if (has_yard) build_ring(draft, lot, Wall::fence);
    const TileRect house = lot.grown(has_yard ? -2 : 0);
    build_ring(draft, house, Wall::masonry);
    pave(draft, house.grown(-1), Surface::paving);
    lay_drive(draft, {middle_of(house).x, house.bottom() - 1}, lot);
}

/// Returns false if no house was found that fits.
bool lay_out_home(Draft& draft, const Materials& materials, TileRect lot, Random& random) {
    const auto room_around = [&](const Art& art) {
        const Size size = site_size(*art, materials);
        return std::min(lot.width - size.width, lot.height - size.height);
    };
    Art house = materials.pick(Scenery::house, random.next());
    for (int attempt = 0; house && room_around(house) < yard && attempt < 8; ++attempt) {
        const Art other = materials.pick(Scenery::house, random.next());
        if (room_around(other) > room_around(house)) house = other;
    }
    if (!house || room_around(house) < 0) return false;
    const Size site = site_size(*house, materials);
    const bool has_yard = room_around(house) >= yard;
    if (has_yard) build_ring(draft, lot, random.chance(0.35) ? Wall::masonry : Wall::fence);
    const TileRect ground = lot.grown(has_yard ? -2 : 0);
    const TilePos corner{ground.x + random.between(0, ground.width - site.width),
                         ground.bottom() - site.height};
    const TilePos door = erect(draft, materials, house, corner);
    lay_drive(draft, door, lot);
    // Trees in front would hide the house.
    plant_lot(draft, intersect(lot.grown(-1), {lot.x, lot.y, lot.width, corner.y + 1 - lot.y}),
              0.25, random);
    draft[{corner.x + site.width, door.y - 1}].scenery = Scenery::clutter;
    return true;
}

void lay_out_block(Draft& draft, const Materials& materials, TileRect block, Random& random) {
    // Neighbouring lots are a tile apart.
    const int lots = std::max((block.width + 1) / (usual_lot(materials).width + 1), 1);
    const auto edge = [&](int i) { return block.x + i * (block.width + 1) / lots; };
    for (int i = 0; i < lots; ++i) {
        const TileRect lot{edge(i), block.y, edge(i + 1) - edge(i) - 1, block.height};
        // The lots round the square always have houses.
        const bool central = lot.grown(verge).contains(draft.start);
        const bool roomy = std::min(lot.width, lot.height) >= 6;
        if (!central && roomy && random.chance(0.12)) {
            lay_out_field(draft, lot);
        } else if (roomy && !materials.buildings.contains(Scenery::house)) {
            lay_out_walled_home(draft, lot);
        } else if ((!central && random.chance(0.14)) ||
                   !lay_out_home(draft, materials, lot, random)) {
            lay_out_park(draft, materials, lot, random);
        }
    }
}

}  // namespace

void draft_town(Draft& draft, const Materials& materials, Random& random) {
    const TileRect bounds = draft.bounds();
    const TileRect streets = bounds.grown(-2);
    const TilePos middle = draft.start;
    pave(draft, bounds, Surface::land);
    build_ring(draft, bounds, Wall::masonry);

    const Size lot = usual_lot(materials);
    const std::vector<int> columns = street_lines(bounds.width, 2 * lot.width + 2 * verge);
    const std::vector<int> rows = street_lines(bounds.height, lot.height + 2 * verge - 1);
    for (const int x : columns) pave(draft, {x, streets.y, 1, streets.height}, Surface::path);
    for (const int y : rows) pave(draft, {streets.x, y, streets.width, 1}, Surface::path);
    pave(draft, {middle.x, 1, 1, bounds.height - 2}, Surface::paving);
    pave(draft, {1, middle.y, bounds.width - 2, 1}, Surface::paving);
    pave(draft, square(middle, 1), Surface::paving);
    draft[middle + TilePos{1, -1}].scenery = Scenery::well;

    for (std::size_t row = 1; row < rows.size(); ++row) {
        for (std::size_t column = 1; column < columns.size(); ++column) {
            const TileRect between{columns[column - 1], rows[row - 1],
                                   columns[column] - columns[column - 1] + 1,
                                   rows[row] - rows[row - 1] + 1};
            const TileRect block = between.grown(-verge);
            if (!block.empty()) lay_out_block(draft, materials, block, random);
        }
    }
    draft.exits = {square({middle.x, bounds.height - 2}), square({bounds.width - 2, middle.y}),
                   square({middle.x, 1}), square({1, middle.y})};
}

}  // namespace libmap::generate
