#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/edit/commands.hpp"
#include "libmap/edit/palette.hpp"
#include "libmap/edit/regions.hpp"
#include "libmap/edit/selection.hpp"
#include "libmap/edit/things.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap::editing {
namespace {

/// Applies the settings that regions and entities share. All that are left become properties.
template <class Item>
void apply_shared_settings(Context& context, Item& item) {
    Arguments& arguments = context.arguments;
    if (auto name = arguments.setting("name")) item.name = std::move(*name);
    if (auto script = arguments.setting("script")) item.script = std::move(*script);
    if (const auto id = arguments.setting("id")) {
        item.id = parse_integer(*id);
        if (!item.id && !id->empty())
            throw Error(fmt::format("the id \"{}\" is no whole number", *id));
    }
    for (Property& setting : arguments.settings()) {
        const auto same = [&](const Property& p) {
            return equal_ignoring_case(p.name, setting.name);
        };
        const auto old = std::find_if(item.properties.begin(), item.properties.end(), same);
        if (setting.value.empty()) {
            std::erase_if(item.properties, same);
        } else if (old != item.properties.end() && old->type == "file") {
            const Path folder = context.change.scene().file.parent_path();
            old->value = utf8(resolve_path(folder, setting.value));
        } else if (old != item.properties.end()) {
            old->value = std::move(setting.value);
        } else {
            item.properties.push_back(std::move(setting));
        }
    }
}

void apply_settings(Context& context, Region& region) {
    if (const auto to = context.arguments.setting("to")) {
        const auto colon = to->rfind(':');
        if (region.kind != RegionKind::portal) throw Error("only a portal leads to somewhere");
        if (colon == std::string::npos || colon == 0)
            throw Error(fmt::format("expected to=MAP:X,Y, not \"{}\"", *to));
        region.target = {to->substr(0, colon), parse_typed_cell(to->substr(colon + 1))};
    }
    apply_shared_settings(context, region);
}

void apply_settings(Context& context, Entity& entity) {
    if (const auto route = context.arguments.setting("patrol")) {
        entity.patrol.reset();
        if (!route->empty()) {
            entity.patrol = find_thing(context.index(), name_of(EntityKind::patrol), *route).number;
        }
    }
    apply_shared_settings(context, entity);
}

template <class Item>
Item with_settings(Context& context, Item item) {
    apply_settings(context, item);
    return item;
}

/// An id for the game: the new thing's own number, unless another has that or a higher one.
std::int64_t free_id(ListIndex& items, int object) {
    return std::max<std::int64_t>(object, items.highest(KeyKind::game_id).value_or(0) + 1);
}

CellPos read_cell_inside(Context& context) {
    const CellPos cell = context.arguments.cell();
    require_inside(context.scene(), {cell.x, cell.y, 1, 1});
    return cell;
}

int add_region(Context& context, RegionKind kind) {
    const Scene& scene = context.scene();
    const CellRect cells = context.arguments.rectangle();
    require_inside(scene, cells);
    Region region{.object = context.index().next_object_id(),
                  .kind = kind,
                  .shape = shape_of(scene.projection, cells)};
    region.id = free_id(context.index().of<Region>(), region.object);
    region = as_read_back(scene, region, with_settings(context, region));
    if (kind == RegionKind::portal && region.target.map.empty())
        throw Error("a portal needs to=MAP:X,Y");
    context.change.put(scene.regions.size(), std::move(region));
    return scene.regions.back().object;
}

int add_entity(Context& context, EntityKind kind) {
    const Scene& scene = context.scene();
    Entity entity{.object = context.index().next_object_id(), .kind = kind};
    do {
        entity.points.push_back(cell_centre(scene.projection, read_cell_inside(context)));
    } while (kind == EntityKind::patrol && !context.arguments.done());
    if (kind != EntityKind::patrol)
        entity.id = free_id(context.index().of<Entity>(), entity.object);
    apply_settings(context, entity);
    context.change.put(scene.entities.size(), std::move(entity));
    return scene.entities.back().object;
}

int add_thing(Context& context, const std::string& kind) {
    for (const RegionKind candidate : region_kinds) {
        if (kind == name_of(candidate)) return add_region(context, candidate);
    }
    for (const EntityKind candidate : entity_kinds) {
        if (kind == name_of(candidate)) return add_entity(context, candidate);
    }
    if (kind != "building") {
        throw Error(
            fmt::format("cannot add \"{}\"; the kinds are {}", kind, join(addable_kinds(), ", ")));
    }
    const auto art = find_building_art(context.index(), context.options,
                                       context.arguments.word("a building's name"));
    return place_building(context.change, art, read_cell_inside(context));
}

}  // namespace

void add(Context& context) {
    const std::string kind =
        to_lower(context.arguments.word("one of " + join(addable_kinds(), ", ")));
    const int number = add_thing(context, kind);
    context.reply.text = fmt::format("added {} #{}\n", kind, number);
}

void move(Context& context) {
    const Handle thing =
        read_thing(context.arguments, context.index(), read_kind(context.arguments));
    move_thing(context.change, thing, context.arguments.cell_or_rectangle());
}

void set(Context& context) {
    const Handle thing =
        read_thing(context.arguments, context.index(), read_kind(context.arguments));
    if (thing.list == Handle::List::building) throw Error("a building has no settings");
    const Scene& scene = context.scene();
    if (thing.list == Handle::List::region) {
        replace_region(context.change, thing.index,
                       with_settings(context, scene.regions[thing.index]));
    } else {
        context.change.put(thing.index, with_settings(context, scene.entities[thing.index]));
    }
}

void remove(Context& context) {
    const std::string kind = read_kind(context.arguments);
    const auto area = read_scope(context.arguments);
    if (!area)
        return remove_things(context.change,
                             {read_thing(context.arguments, context.index(), kind)});
    const auto things = things_in(context.index(), kind, area);
    remove_things(context.change, things);
    context.reply.text = fmt::format("removed {}\n", counted(things.size(), "thing"));
}

void resize(Context& context) {
    const Scene& scene = context.scene();
    const Size size = context.arguments.size();
    const int n = scene.projection.cells_per_tile;
    limits::side.check(std::max(size.width, size.height), {});
    if (size.width % n != 0 || size.height % n != 0) {
        throw Error(
            fmt::format("a tile is {0}x{0} cells, so the size must be a multiple of {0}", n));
    }
    const TileRect tiles{scene.bounds.x, scene.bounds.y, size.width / n, size.height / n};

    auto cut_off = things_in(context.index(), {}, cell_bounds(scene));
    std::erase_if(cut_off, [&](const Handle& thing) {
        // Those that tiles make go with them, and a table is no part of the map.
        const Origin origin =
            thing.list == Handle::List::region ? scene.regions[thing.index].origin : Origin::own;
        return origin == Origin::tiles || origin == Origin::table ||
               !intersect(thing.cells, cells_of(scene.projection, tiles)).empty();
    });
    remove_things(context.change, cut_off);
    if (!cut_off.empty()) {
        context.reply.text =
            fmt::format("removed {} that fell outside\n", counted(cut_off.size(), "thing"));
    }
    context.change.set_bounds(tiles);
}

}  // namespace libmap::editing
