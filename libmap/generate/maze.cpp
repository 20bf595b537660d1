// A maze with one way between any two places. Its passages are at least two tiles wide.

#include "libmap/generate/kinds.hpp"
#include "libmap/generate/sectors.hpp"

namespace libmap::generate {

void draft_maze(Draft& draft, const Materials& /*materials*/, Random& random) {
    const TileRect bounds = draft.bounds();
    // A sector is a room together with the walls to its west and north.
    const Sectors sectors({0, 0, bounds.width - 1, bounds.height - 1}, 3);
    const auto room = [&](TilePos sector) {
        const TileRect all = sectors[sector];
        return TileRect{all.x + 1, all.y + 1, all.width - 1, all.height - 1};
    };
    for (Plot& plot : draft.plots.values()) plot = {Surface::land, Wall::masonry};
    const std::vector<SectorLink> links = link_sectors(sectors, 0, random);
    for (const SectorLink& link : links) {
        for (const TilePos tile : unite(room(link.from), room(link.to)))
            draft[tile].wall = Wall::none;
    }
    Grid<TilePos, TileSpace> places(sectors.all());
    for (const TilePos sector : sectors.all()) {
        places[sector] = middle_of(room(sector));
        if (random.chance(0.15)) draft[room(sector).corner()].scenery = Scenery::bush;
    }
    mark_places(draft, links, places, random);
    pave(draft, room(sectors.middle()), Surface::paving);
    pave(draft, draft.exits.front(), Surface::paving);
}

}  // namespace libmap::generate
