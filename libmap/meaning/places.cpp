#include "libmap/meaning/places.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/meaning/int_grid.hpp"
#include "libmap/meaning/subject.hpp"

namespace libmap {
namespace {

PlanePoint middle_of_place(const Projection& projection, const Shape& shape) {
    PlanePoint low = shape.position;
    PlanePoint high = shape.position;
    const std::vector<PlanePoint> outline = outline_of(projection, shape);
    if (!outline.empty()) low = high = outline.front();
    for (const PlanePoint point : outline) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return {(low.x + high.x) / 2, (low.y + high.y) / 2};
}

/// The row or column of cells that lies along those sides of a box; the box itself for no side.
CellRect strip_beside(CellRect box, std::uint8_t sides) {
    if ((sides & (side::left | side::right)) != 0)
        box = {(sides & side::left) != 0 ? box.x - 1 : box.right(), box.y, 1, box.height};
    if ((sides & (side::up | side::down)) != 0)
        box = {box.x, (sides & side::up) != 0 ? box.y - 1 : box.bottom(), box.width, 1};
    return box;
}

CellPos nearest_within(CellRect box, CellPos cell) {
    return {std::clamp(cell.x, box.x, box.right() - 1),
            std::clamp(cell.y, box.y, box.bottom() - 1)};
}

}  // namespace

const RegionEntry* declared_entry_of(const Scene& scene, const Region& region) {
    const auto& entries = scene.conventions->regions;
    const auto index = static_cast<std::size_t>(region.entry);
    const bool derived = region.origin == Origin::object || region.origin == Origin::tiles;
    return derived && index < entries.size() && !entries[index].builtin ? &entries[index] : nullptr;
}

bool share_object(const Region& a, const Region& b) {
    return a.origin == b.origin && (a.origin == Origin::object || a.origin == Origin::tiles) &&
           a.object == b.object && a.place == b.place && a.name == b.name && a.shape == b.shape;
}

bool lands_at_place(const Target& target) {
    return !target.cell && !target.tile && !target.pixel &&
           (target.object || !trim(target.place).empty());
}

std::string describe_landing(const Target& target, int cells_per_tile) {
    if (const auto cell = target.landing(cells_per_tile)) return to_string(*cell);
    if (target.random) return "anywhere";
    if (target.pixel) return fmt::format("pixel {},{}", target.pixel->x, target.pixel->y);
    return target.object ? fmt::format("#{}", *target.object) : target.place;
}

Places::Places(const Scene& scene, const RegionEntry* entry) {
    static const RegionEntry any;
    const RegionEntry& asked = entry != nullptr ? *entry : any;
    for (const LayerView& view : layer_views(scene)) {
        for (const Object& object : view.layer->objects) {
            const Subject subject = Subject::of(scene, view, object);
            if (asked.places && !holds(*asked.places, subject)) continue;
            if (const Property* id = find_property(object.properties, unique_id_key))
                by_name_.try_emplace(id->value, static_cast<int>(places_.size()));
            add({object.id,
                 asked.place_name.empty() ? object.name
                                          : fill(asked.place_name, subject).value_or(""),
                 ground_shape(object, scene, view.offset), object.shape.position + view.offset,
                 fill(asked.beside, subject).value_or("")});
        }
    }
    // What is no object in a layer has nothing that a selector or a template could ask for.
    if (asked.places || !asked.place_name.empty()) return;
    for (const Region& region : scene.regions) {
        if (region.origin != Origin::object)
            add({region.object, region.name, region.shape, region.shape.position, ""});
    }
    for (const Entity& entity : scene.entities) {
        if (entity.points.empty()) continue;
        add({entity.object, entity.name, {.position = entity.points[0]}, entity.points[0], ""});
    }
}

void Places::add(NamedPlace place) {
    const auto index = static_cast<int>(places_.size());
    place.name = std::string(trim(place.name));
    if (place.object != 0) by_object_.try_emplace(place.object, index);
    if (!place.name.empty()) {
        const int first = by_name_.try_emplace(place.name, index).first->second;
        if (first != index && places_[first].object != place.object) ++places_[first].namesakes;
        by_lower_name_.try_emplace(to_lower(place.name), index);
    }
    places_.push_back(std::move(place));
}

const NamedPlace* Places::find(const Target& target) const {
    const auto in = [&](const auto& index, const auto& key) {
        const auto found = index.find(key);
        return found == index.end() ? nullptr : &places_[found->second];
    };
    if (target.object) return in(by_object_, *target.object);
    const std::string name(trim(target.place));
    const NamedPlace* exact = in(by_name_, name);
    return exact != nullptr ? exact : in(by_lower_name_, to_lower(name));
}

std::vector<std::string> Places::names() const {
    std::vector<std::string> named;
    for (const NamedPlace& place : places_) {
        if (!place.name.empty()) named.push_back(place.name);
    }
    return named;
}

CellPos DoorOffset::landing_from(CellPos door_cell) const {
    return nearest_within(within, door_cell + shift);
}

std::optional<PlaceLanding> landing_at(const NamedPlace& place, const Scene& to, const Scene& from,
                                       const Region& portal, const BitGrid& blocked) {
    const auto sides = parse_sides(place.beside);
    if (!sides) return std::nullopt;
    const RegionEntry* entry = declared_entry_of(from, portal);
    const Arrive arrive = entry != nullptr ? entry->arrive : Arrive::centre;
    const CellRect box = cell_bounds(to.projection, place.shape);
    const CellRect strip = strip_beside(box, *sides);

    PlaceLanding landing;
    if (arrive == Arrive::anywhere) {
        for (const CellRun run : cell_runs(to.projection, place.shape, cell_bounds(to))) {
            for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x)
                landing.cells.push_back(nearest_within(strip, cell));
        }
    } else if (arrive == Arrive::offset) {
        const RegionCells door(from, portal);
        const CellRect door_box =
            portal.whole_map ? door.box() : cell_bounds(from.projection, portal.shape);
        landing.offset = {box.corner() - door_box.corner(), strip};
        door.for_each_run([&](CellRun run) {
            for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
                if (!blocked.bounds().contains(cell) || !blocked[cell])
                    landing.cells.push_back(landing.offset->landing_from(cell));
            }
        });
    }
    sort_unique(landing.cells);
    if (landing.cells.empty()) {
        const CellPos cell = cell_at(
            to.projection,
            arrive == Arrive::corner ? place.corner : middle_of_place(to.projection, place.shape));
        landing.cells = {*sides != 0 ? nearest_within(strip, cell) : cell};
    }
    return landing;
}

}  // namespace libmap
