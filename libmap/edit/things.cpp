#include "libmap/edit/things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "libmap/core/text.hpp"
#include "libmap/edit/regions.hpp"
#include "libmap/edit/selection.hpp"

namespace libmap::editing {
namespace {

constexpr std::array list_words{"region", "entity", "building"};

using List = Handle::List;
using Positions = std::array<std::vector<std::size_t>, 3>;  // For each `List`.

std::vector<Handle> handles_at(const Scene& scene, const Positions& positions) {
    std::vector<Handle> things;
    for (const std::size_t i : positions[0]) {
        const Region& r = scene.regions[i];
        // An object with several portals is one thing.
        if (i > 0 && shares_object(scene.regions[i - 1], r)) continue;
        things.push_back({List::region, i, name_of(r.kind), r.object, r.name, box_of(scene, r)});
    }
    for (const std::size_t i : positions[1]) {
        const Entity& e = scene.entities[i];
        things.push_back({List::entity, i, name_of(e.kind), e.object, e.name, box_of(scene, e)});
    }
    for (const std::size_t i : positions[2]) {
        const Building& b = scene.buildings[i];
        things.push_back(
            {List::building, i, "building", b.id, b.art->name, {b.cell.x, b.cell.y, 1, 1}});
    }
    return things;
}

/// The things that `search` finds in the indexes of the three lists.
template <class Search>
std::vector<Handle> handles_found(SceneIndex& index, const Search& search) {
    return handles_at(index.scene(), {search(index.of<Region>()), search(index.of<Entity>()),
                                      search(index.of<Building>())});
}

/// Shifts the object that shows a region's tile, if there is one.
void follow_with_object(Change& change, const Region& region, PlanePoint shift) {
    const auto found = find_object(change.index(), region);
    if (!found) return;
    Object object = items_of<Object>(change.scene(), found->layer)[found->position];
    object.shape.position = object.shape.position + shift;
    change.put(found->position, std::move(object), found->layer);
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
    if (region.origin == Origin::own) follow_with_object(change, region, shift);
    replace_region(change, thing.index, region);
}

void move_entity(Change& change, const Handle& thing, CellPos to, PlanePoint shift) {
    Entity entity = change.scene().entities[thing.index];
    for (PlanePoint& point : entity.points) point = point + shift;
    if (entity.points.empty()) entity.points.push_back(cell_centre(change.scene().projection, to));
    change.put(thing.index, std::move(entity));
}

void remove_entities(Change& change, std::vector<std::size_t> positions) {
    const auto& entities = change.scene().entities;
    for (const std::size_t route : positions) {
        if (entities[route].kind != EntityKind::patrol) continue;
        for (const std::size_t i :
             change.index().of<Entity>().having(KeyKind::patrol, entities[route].object)) {
            Entity walker = entities[i];
            walker.patrol.reset();
            change.put(i, std::move(walker));
        }
    }
    change.erase<Entity>(std::move(positions));
}

}  // namespace

std::string Handle::title() const {
    return fmt::format("{} #{}{}", kind, number, name.empty() ? "" : fmt::format(" \"{}\"", name));
}

std::vector<Handle> all_things(const Scene& scene) {
    Positions all{std::vector<std::size_t>(scene.regions.size()),
                  std::vector<std::size_t>(scene.entities.size()),
                  std::vector<std::size_t>(scene.buildings.size())};
    for (auto& positions : all) std::iota(positions.begin(), positions.end(), 0);
    return handles_at(scene, all);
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

std::vector<Handle> things_in(SceneIndex& index, std::string_view kind,
                              std::optional<CellRect> area) {
    std::vector<Handle> things =
        area ? handles_found(index, [&](ListIndex& list) { return list.near(*area); })
             : all_things(index.scene());
    std::erase_if(things, [&](const Handle& thing) {
        return !is_of_kind(thing, kind) || (area && intersect(*area, thing.cells).empty());
    });
    return things;
}

Handle read_thing(Arguments& arguments, SceneIndex& index, std::string_view kind) {
    return find_thing(index, kind, arguments.word("a number or a name, as `list` shows them"));
}

Handle find_thing(SceneIndex& index, std::string_view kind, std::string_view key) {
    const auto number = parse_integer(key.substr(key.starts_with('#') ? 1 : 0));
    std::vector<Handle> fitting = handles_found(index, [&](ListIndex& list) {
        return list.having(number ? KeyKind::number : KeyKind::name,
                           number ? *number : name_key(key));
    });
    std::erase_if(fitting, [&](const Handle& thing) {
        return !is_of_kind(thing, kind) || (!number && !equal_ignoring_case(thing.name, key));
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

void remove_things(Change& change, const std::vector<Handle>& things) {
    Positions positions;
    for (const Handle& thing : things)
        positions[static_cast<int>(thing.list)].push_back(thing.index);
    remove_buildings(change, std::move(positions[2]));
    remove_entities(change, std::move(positions[1]));
    remove_regions(change, positions[0]);
}

}  // namespace libmap::editing
