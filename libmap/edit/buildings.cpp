#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/edit/things.hpp"
#include "libmap/meaning/follow.hpp"
#include "libmap/scene/ground_plan.hpp"

namespace libmap::editing {
namespace {

void require_room(const Scene& scene, const BuildingArt& art, CellPos cell) {
    for (const CellPos offset : art.footprint) {
        const CellPos at = cell + offset;
        if (!cell_bounds(scene).contains(at)) {
            throw Error(fmt::format("{} at {} would reach cell {}, outside the map", art.name,
                                    to_string(cell), to_string(at)));
        }
        // So removing a building can open its footprint without opening a lake or a wall.
        if (!scene.cells.empty() && !scene.cells.walkable(at)) {
            throw Error(fmt::format("{} at {} needs cell {}, which is blocked; `open` it first",
                                    art.name, to_string(cell), to_string(at)));
        }
    }
}

/// Blocks a building's footprint and notes its roof, within `area`.
void stamp(Cells& cells, const Building& building, CellRect area) {
    area = intersect(area, cells.bounds());
    for (const CellPos offset : building.art->footprint) {
        if (area.contains(building.cell + offset))
            cells.walk_blocked().set(building.cell + offset, true);
    }
    for (const CellPos offset : building.art->covered) {
        if (area.contains(building.cell + offset))
            cells.edit_roofs()[building.cell + offset] = building.id;
    }
}

/// Takes a building's footprint and roof out of the cells, but for what others need of them.
void lift(Change& change, const Building& building) {
    const CellRect area = ground_plan(*building.art, building.cell);
    const BitGrid walled = under_standing_tiles(change.scene(), area);
    change.nearby(area, [&](Scene& scene) {
        Cells& cells = scene.cells;
        std::vector<CellPos> freed;
        for (const CellPos offset : building.art->footprint) {
            const CellPos at = building.cell + offset;
            if (!cells.bounds().contains(at) || walled[at]) continue;
            cells.walk_blocked().set(at, false);
            freed.push_back(at);
        }
        for (const CellPos offset : building.art->covered) {
            const CellPos at = building.cell + offset;
            if (cells.roofs().value_or(at) != building.id) continue;
            cells.edit_roofs()[at] = 0;
            freed.push_back(at);
        }
        for (const Building& other : scene.buildings) {
            const CellRect site = ground_plan(*other.art, other.cell);
            if (other == building || intersect(site, area).empty()) continue;
            for (const CellPos at : freed) {
                if (site.contains(at)) stamp(cells, other, {at.x, at.y, 1, 1});
            }
        }
    });
}

}  // namespace

int place_building(Change& change, const std::shared_ptr<const BuildingArt>& art, CellPos cell) {
    require_room(change.scene(), *art, cell);
    const Building building{.id = change.index().next_object_id(), .art = art, .cell = cell};
    const CellRect site = ground_plan(*art, cell);
    change.within(site, [&](Scene& scene) {
        if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
        stamp(scene.cells, building, site);
    });
    change.put(change.scene().buildings.size(), building);
    return building.id;
}

void move_building(Change& change, std::size_t index, CellPos cell) {
    Building moved = change.scene().buildings[index];
    lift(change, moved);
    moved.cell = cell;
    require_room(change.scene(), *moved.art, cell);
    const CellRect site = ground_plan(*moved.art, cell);
    change.within(site, [&](Scene& scene) { stamp(scene.cells, moved, site); });
    change.put(index, std::move(moved));
}

void remove_buildings(Change& change, std::vector<std::size_t> positions) {
    std::vector<Building> removed;
    removed.reserve(positions.size());
    for (const std::size_t i : positions) removed.push_back(change.scene().buildings[i]);
    change.erase<Building>(std::move(positions));
    for (const Building& building : removed) lift(change, building);
}

}  // namespace libmap::editing
