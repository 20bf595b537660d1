#include "libmap/edit/things.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/edit/regions.hpp"
#include "libmap/edit/selection.hpp"

namespace libmap::editing {
namespace {

constexpr std::array list_words{"region", "entity", "building"};

CellRect box_of_points(const Projection& projection, const std::vector<PlanePoint>& points) {
    CellRect box;
    for (const PlanePoint point : points) {
        const CellPos cell = cell_at(projection, point);
        box = unite(box, {cell.x, cell.y, 1, 1});
    }
    return box;
}

/// Shifts the object that shows a region's tile, if there is one. With no shift, removes it.
void follow_with_object(Change& change, int id, std::optional<PlanePoint> shift) {
    const auto layers = all_layers(change.scene().layers);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const auto& objects = layers[layer]->objects;
        const auto found = std::find_if(objects.begin(), objects.end(),
                                        [&](const Object& o) { return o.id == id; });
        if (id == 0 || found == objects.end()) continue;
        std::optional<Object> object;
        if (shift) {
            object = *found;
            object->shape.position = object->shape.position + *shift;
        }
        const auto list = [layer](Scene& scene) -> auto& {
            return all_layers(scene.layers)[layer]->objects;
        };
        change.put(list, found - objects.begin(), std::move(object));
        return;
    }
}

void move_region(Change& change, const Handle& thing, CellRect to, PlanePoint shift) {
    Region region = change.scene().regions[thing.index];
    if (!to.empty()) {
        region.shape = shape_of(change.scene().projection, to);
        region.whole_map = false;
    } else if (region.whole_map) {
        throw Error(thing.title() + " covers the whole map; move it to a rectangle X,Y,W,H");
    } else {
        region.shape.position = region.shape.position + shift;
    }
    if (region.origin == Origin::own) follow_with_object(change, region.object, shift);
    replace_region(change, thing.index, std::move(region));
}

void move_entity(Change& change, const Handle& thing, CellPos to, PlanePoint shift) {
    Entity entity = change.scene().entities[thing.index];
    for (PlanePoint& point : entity.points) point = point + shift;
    if (entity.points.empty()) entity.points.push_back(cell_centre(change.scene().projection, to));
    change.put<Entity>(&Scene::entities, thing.index, std::move(entity));
}

void remove_entity(Change& change, const Handle& thing) {
    const auto& entities = change.scene().entities;
    const bool is_route = entities[thing.index].kind == EntityKind::patrol;
    for (std::size_t i = 0; is_route && i < entities.size(); ++i) {
        if (entities[i].patrol != thing.number) continue;
        Entity walker = entities[i];
        walker.patrol.reset();
        change.put<Entity>(&Scene::entities, i, std::move(walker));
    }
    change.put<Entity>(&Scene::entities, thing.index, std::nullopt);
}

}  // namespace

std::string Handle::title() const {
    return fmt::format("{} #{}{}", kind, number, name.empty() ? "" : fmt::format(" \"{}\"", name));
}

std::vector<Handle> all_things(const Scene& scene) {
    using List = Handle::List;
    std::vector<Handle> things;
    for (std::size_t i = 0; i < scene.regions.size(); ++i) {
        const Region& r = scene.regions[i];
        // An object with several portals is one thing.
        if (r.origin == Origin::object && i > 0 && scene.regions[i - 1].object == r.object &&
            scene.regions[i - 1].place == r.place)
            continue;
        things.push_back(
            {List::region, i, name_of(r.kind), r.object, r.name,
             r.whole_map ? cell_bounds(scene) : cell_bounds(scene.projection, r.shape)});
    }
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        const Entity& e = scene.entities[i];
        things.push_back({List::entity, i, name_of(e.kind), e.object, e.name,
                          box_of_points(scene.projection, e.points)});
    }
    for (std::size_t i = 0; i < scene.buildings.size(); ++i) {
        const Building& b = scene.buildings[i];
        things.push_back(
            {List::building, i, "building", b.id, b.art->name, {b.cell.x, b.cell.y, 1, 1}});
    }
    return things;
}

bool is_of_kind(const Handle& thing, std::string_view word) {
    return word.empty() || word == thing.kind || word == list_words[static_cast<int>(thing.list)];
}

std::vector<std::string> addable_kinds() {
    std::vector<std::string> words{"building"};
    for (const RegionKind kind : region_kinds) words.emplace_back(name_of(kind));
    for (const EntityKind kind : entity_kinds) words.emplace_back(name_of(kind));
    return words;
}

std::vector<std::string> kind_words() {
    auto words = addable_kinds();
    words.insert(words.end(), {"region", "entity"});
    return words;
}

std::string read_kind(Arguments& arguments) {
    for (const std::string& word : kind_words()) {
        if (arguments.take(word) || arguments.take(word == "entity" ? "entities" : word + 's'))
            return word;
    }
    return {};
}

std::optional<CellRect> read_scope(Arguments& arguments) {
    if (!arguments.take("in")) return std::nullopt;
    return arguments.rectangle();
}

std::vector<Handle> things_in(const Scene& scene, std::string_view kind,
                              std::optional<CellRect> area) {
    std::vector<Handle> things = all_things(scene);
    std::erase_if(things, [&](const Handle& thing) {
        return !is_of_kind(thing, kind) || (area && intersect(*area, thing.cells).empty());
    });
    return things;
}

Handle read_thing(Arguments& arguments, const Scene& scene, std::string_view kind) {
    return find_thing(scene, kind, arguments.word("a number or a name, as `list` shows them"));
}

Handle find_thing(const Scene& scene, std::string_view kind, std::string_view key) {
    const auto number = parse_integer(key.substr(key.starts_with('#') ? 1 : 0));
    std::vector<Handle> fitting = things_in(scene, kind, std::nullopt);
    std::erase_if(fitting, [&](const Handle& thing) {
        return number ? thing.number != *number : !equal_ignoring_case(thing.name, key);
    });
    if (fitting.size() == 1) return fitting.front();
    if (fitting.empty()) {
        throw Error(fmt::format("there is no {} \"{}\"; `list` shows what there is",
                                kind.empty() ? "region, entity or building" : kind, key));
    }
    throw Error(fmt::format("\"{}\" fits {} and {}{}; give the kind and the number", key,
                            fitting[0].title(), fitting[1].title(),
                            fitting.size() > 2 ? ", and more" : ""));
}

void move_thing(Change& change, const Handle& thing, CellRect to) {
    const Scene& scene = change.scene();
    require_inside(scene, to);
    if (thing.list != Handle::List::region && !to.empty()) {
        throw Error(thing.title() + " has no size to set; move it to a cell X,Y");
    }
    const PlanePoint shift = cell_centre(scene.projection, to.corner()) -
                             cell_centre(scene.projection, thing.cells.corner());
    switch (thing.list) {
        case Handle::List::region:
            return move_region(change, thing, to, shift);
        case Handle::List::entity:
            return move_entity(change, thing, to.corner(), shift);
        case Handle::List::building:
            return move_building(change, thing.index, to.corner());
    }
}

void remove_thing(Change& change, const Handle& thing) {
    switch (thing.list) {
        case Handle::List::region:
            if (change.scene().regions[thing.index].origin == Origin::own)
                follow_with_object(change, thing.number, std::nullopt);
            return replace_region(change, thing.index, std::nullopt);
        case Handle::List::entity:
            return remove_entity(change, thing);
        case Handle::List::building:
            return remove_building(change, thing.index);
    }
}

}  // namespace libmap::editing
