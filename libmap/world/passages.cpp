#include <algorithm>
#include <list>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/world/world.hpp"

// How a world finds out where its portals and links lead.

namespace libmap {
namespace {

const BitGrid& blocked_cells_of(const Scene& scene, bool fly) {
    return fly ? scene.cells.fly_blocked() : scene.cells.walk_blocked();
}

/// The places of one map, indexed once for each entry whose portals lead there.
class PlacesByEntry {
public:
    explicit PlacesByEntry(const Scene& scene) : scene_(scene) {}

    const Places& for_portal(const Scene& from, const Region& portal) {
        const RegionEntry* entry = declared_entry_of(from, portal);
        const int number = entry != nullptr ? portal.entry : -1;
        for (const Known& known : known_) {
            if (known.entry == number && known.conventions == from.conventions) return known.places;
        }
        return known_.emplace_back(Known{from.conventions, number, Places(scene_, entry)}).places;
    }

private:
    struct Known {
        SharedConventions conventions;
        int entry;
        Places places;
    };

    const Scene& scene_;
    std::list<Known> known_;
};

}  // namespace

std::span<const CellPos> Passage::landings() const {
    if (!several_landings.empty()) return several_landings;
    return landing ? std::span(&*landing, 1) : std::span<const CellPos>();
}

Arrival World::arrival_on(int map, CellPos cell) const {
    const Scene& target = scene(map);
    if (has_known_size(target) && !cell_bounds(target).contains(cell)) return Arrival::outside;
    if (target.cells.empty()) return Arrival::open;
    return blocked_cells_of(target, options_.movement.fly)[cell] ? Arrival::blocked : Arrival::open;
}

void World::aim(Passage& passage, std::string_view map_name) const {
    auto match = names_.find(map_name, passage.map);
    // A game that finds its maps by a property does not find them by their files.
    if (match && match->stem_only && passage.region &&
        declared_entry_of(scene(passage.map), portal_of(passage)) != nullptr) {
        match.reset();
    }
    if (match && match->map < size()) {
        passage.target = match;
    } else {
        passage.arrival = match ? Arrival::unread_map : Arrival::unknown_map;
    }
}

void World::land(Passage& passage, std::span<const CellPos> cells) const {
    for (const CellPos cell : cells) {
        const Arrival arrival = arrival_on(passage.target->map, cell);
        if (passage.landing && arrival >= passage.arrival) continue;
        passage.landing = cell;
        passage.arrival = arrival;
    }
    if (cells.size() > 1) passage.several_landings.assign(cells.begin(), cells.end());
}

std::vector<Passage> World::portal_passages(int map) const {
    std::vector<Passage> passages;
    const auto& regions = scene(map).regions;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        if (regions[i].kind != RegionKind::portal) continue;
        const Target& target = regions[i].target;
        Passage& passage = passages.emplace_back(Passage{map, static_cast<int>(i)});
        if (lands_at_place(target) && trim(target.map).empty()) {
            passage.target = NameMatch{map};
        } else {
            aim(passage, target.map);
        }
        if (!passage.target) continue;
        const Projection& projection = scene(passage.target->map).projection;
        auto cell = target.landing(projection.cells_per_tile);
        if (!cell && target.pixel) cell = cell_at(projection, *target.pixel);
        if (cell) {
            land(passage, {&*cell, 1});
        } else if (lands_at_place(target)) {
            passage.arrival = Arrival::unknown_place;  // Until `land_at_places` finds it.
        } else {
            const RegionEntry* entry = declared_entry_of(scene(map), regions[i]);
            const bool needs_none = entry != nullptr && entry->form == LandingForm::none;
            passage.arrival = needs_none || target.random ? Arrival::open : Arrival::no_cell;
        }
    }
    return passages;
}

void World::land_at_places() {
    std::vector<std::vector<Passage*>> by_target(scenes_.size());
    for (Passage& passage : passages_) {
        if (passage.arrival == Arrival::unknown_place)
            by_target[passage.target->map].push_back(&passage);
    }
    std::erase_if(by_target, [](const auto& arriving) { return arriving.empty(); });
    parallel_for(by_target.size(), options_.threads, [&](std::size_t index, int) {
        const Scene& to = scene(by_target[index].front()->target->map);
        PlacesByEntry places(to);
        for (Passage* passage : by_target[index]) {
            const Scene& from = scene(passage->map);
            const Region& portal = portal_of(*passage);
            const NamedPlace* place = places.for_portal(from, portal).find(portal.target);
            if (place == nullptr) continue;
            if (!portal.target.object &&
                equal_ignoring_case(place->name, trim(portal.target.place)))
                passage->other_places = place->namesakes;
            const auto landing =
                landing_at(*place, to, from, portal, blocked_cells_of(from, options_.movement.fly));
            if (!landing) {
                passage->arrival = Arrival::unknown_side;
                continue;
            }
            passage->offset = landing->offset;
            land(*passage, landing->cells);
        }
    });
}

void World::add_script_links(int map, std::vector<Passage>& passages) {
    for (const ScriptLink& script : scene(map).script_links) {
        if (script.from.empty()) continue;
        const CellPos middle =
            script.from.corner() + CellPos{script.from.width / 2, script.from.height / 2};
        Passage passage{.map = map,
                        .link = static_cast<int>(options_.links.size()),
                        .departure = middle,
                        .script = &script};
        aim(passage, script.target.map);
        if (passage.target) passage.arrival = Arrival::open;
        if (passage.target && script.target.cell) land(passage, {&*script.target.cell, 1});
        passages.push_back(std::move(passage));
        options_.links.push_back({.from = {name(map), middle},
                                  .to = {script.target.map, script.target.cell},
                                  .declared = false});
    }
}

void World::add_link(int link, const Spot& from, const Spot& to,
                     std::vector<std::vector<Passage>>& by_map) const {
    const auto origin = names_.find(from.map);
    if (!origin || origin->map >= size()) return;
    Passage& passage =
        by_map[origin->map].emplace_back(Passage{origin->map, std::nullopt, link, from.cell});
    aim(passage, to.map);
    if (!passage.target) return;
    passage.arrival = Arrival::open;
    if (to.cell) land(passage, {&*to.cell, 1});
}

std::vector<CellPos> World::ends_of(const Passage& passage, std::optional<CellPos> entered) const {
    if (passage.arrival != Arrival::open) return {};
    if (!passage.landing) return entrances(passage.target->map);
    const auto all = passage.landings();
    std::vector<CellPos> ends;
    if (passage.offset && entered) {
        const CellPos cell = passage.offset->landing_from(*entered);
        if (std::binary_search(all.begin(), all.end(), cell)) ends = {cell};
    } else {
        ends.assign(all.begin(), all.end());
    }
    const WalkGrid& target = grid(passage.target->map);
    std::erase_if(ends, [&](CellPos cell) { return !target.open(cell); });
    return ends;
}

}  // namespace libmap
