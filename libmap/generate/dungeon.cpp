// Rooms on several levels, one to a sector, joined by corridors two tiles wide.

#include "libmap/generate/kinds.hpp"
#include "libmap/generate/sectors.hpp"

namespace libmap::generate {
namespace {

constexpr int room_sector_side = 12;
constexpr int tight_room_sector_side = 8;

TileRect random_room(TileRect sector, Random& random) {
    const TileRect space = sector.grown(-2);
    const int width = random.between(space.width * 3 / 5 + 1, space.width);
    const int height = random.between(space.height * 3 / 5 + 1, space.height);
    return {space.x + random.between(0, space.width - width),
            space.y + random.between(0, space.height - height), width, height};
}

void dig_corridor(Draft& draft, TilePos from, TilePos to, bool across_first) {
    const TilePos bend = across_first ? TilePos{to.x, from.y} : TilePos{from.x, to.y};
    for (const TilePos end : {from, to}) {
        for (const TilePos tile : passage(end, bend)) {
            if (draft[tile].surface == Surface::none) draft[tile].height = draft[from].height;
            draft[tile].surface = Surface::paving;
        }
    }
}

/// Everything that blocks stands free of the walls, so that one can walk round it.
void furnish(Draft& draft, const Materials& materials, TileRect room, Random& random) {
    const TileRect inner = room.grown(-1);
    const bool roomy = inner.width >= 5 && inner.height >= 5;
    const int style = random.below(4);
    if (style == 0 && roomy && materials.has_water() && !room.contains(draft.start)) {
        for (const TilePos tile :
             room.grown(materials.outranks(Surface::water, Surface::paving) ? -2 : -1)) {
            draft[tile].surface = Surface::water;
            --draft[tile].height;
        }
        return;
    }
    if (style == 1 && roomy) {
        for (const int x : {inner.x, inner.right() - 1}) {
            for (const int y : {inner.y, inner.bottom() - 1}) draft[{x, y}].wall = Wall::masonry;
        }
    } else if (style == 2) {
        for (const TilePos tile : blob(middle_of(room), 2.8, random.next(), room)) {
            draft[tile].surface = Surface::path;
            if (random.chance(0.15)) draft[tile].scenery = Scenery::boulder;
        }
    }
    for (const TilePos tile : room) {
        if (!inner.contains(tile) && random.chance(0.14)) draft[tile].scenery = Scenery::clutter;
    }
}

}  // namespace

void draft_dungeon(Draft& draft, const Materials& materials, Random& random) {
    draft.background = darkness;
    const Sectors sectors(draft.bounds(), room_sector_side, tight_room_sector_side);
    Grid<TileRect, TileSpace> rooms(sectors.all());
    Grid<TilePos, TileSpace> places(sectors.all());
    for (const TilePos sector : sectors.all()) {
        rooms[sector] = random_room(sectors[sector], random);
        if (sector == sectors.middle())
            rooms[sector] = unite(rooms[sector], square(draft.start, 2));
        places[sector] = middle_of(rooms[sector]);
        const auto level = static_cast<std::int8_t>(random.below(3));
        for (const TilePos tile : rooms[sector])
            draft[tile] = {.surface = Surface::paving, .height = level};
    }
    const std::vector<SectorLink> links = link_sectors(sectors, 0.3, random);
    for (const SectorLink& link : links) {
        dig_corridor(draft, places[link.from], places[link.to], random.chance(0.5));
    }
    wall_in(draft, Wall::masonry, Surface::paving);
    for (const TileRect room : rooms.values()) furnish(draft, materials, room, random);
    mark_places(draft, links, places, random);
}

}  // namespace libmap::generate
