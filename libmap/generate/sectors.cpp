#include "libmap/generate/sectors.hpp"

#include <algorithm>

namespace libmap::generate {

Sectors::Sectors(TileRect area, int side, int tight_side) : area_(area) {
    const auto odd_count = [&](int length) {
        return length < 3 * tight_side ? 1 : std::max(length / side - 1, 3) | 1;
    };
    all_ = {0, 0, odd_count(area.width), odd_count(area.height)};
}

TileRect Sectors::operator[](TilePos sector) const {
    const auto x = [&](int column) { return area_.x + column * area_.width / all_.width; };
    const auto y = [&](int row) { return area_.y + row * area_.height / all_.height; };
    return {x(sector.x), y(sector.y), x(sector.x + 1) - x(sector.x), y(sector.y + 1) - y(sector.y)};
}

std::vector<SectorLink> link_sectors(const Sectors& sectors, double loops, Random& random) {
    std::vector<SectorLink> links;
    Grid<std::uint8_t, TileSpace> reached(sectors.all());
    std::vector<TilePos> trail{sectors.middle()};
    reached[sectors.middle()] = 1;
    while (!trail.empty()) {
        const TilePos from = trail.back();
        std::array<TilePos, 4> ways;
        int count = 0;
        for (const TilePos step : std::span(around).first(4)) {
            if (reached.value_or(from + step, 1) == 0) ways[count++] = from + step;
        }
        if (count == 0) {
            trail.pop_back();
            continue;
        }
        const TilePos to = ways[random.below(count)];
        reached[to] = 1;
        links.push_back({from, to, static_cast<int>(trail.size())});
        trail.push_back(to);
    }
    for (const TilePos from : sectors.all()) {
        const TilePos to = from + around[random.below(2)];
        if (random.chance(loops) && sectors.all().contains(to)) links.push_back({from, to});
    }
    return links;
}

void mark_places(Draft& draft, const std::vector<SectorLink>& links,
                 const Grid<TilePos, TileSpace>& places, Random& random) {
    std::vector<SectorLink> ends;
    for (std::size_t i = 0; i < links.size() && links[i].depth > 0; ++i) {
        if (i + 1 == links.size() || links[i + 1].depth <= links[i].depth) ends.push_back(links[i]);
        draft.lairs.push_back(square(places[links[i].to]));
        std::swap(draft.lairs.back(), draft.lairs[random.below(static_cast<int>(i) + 1)]);
    }
    std::stable_sort(ends.begin(), ends.end(),
                     [](const SectorLink& a, const SectorLink& b) { return a.depth > b.depth; });
    for (const SectorLink& end : ends) draft.exits.push_back(square(places[end.to]));
}

}  // namespace libmap::generate
