#include "libmap/compare/compare.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "libmap/compare/compare_facts.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"
#include "libmap/meaning/places.hpp"
#include "libmap/scene/barred_sides.hpp"

namespace libmap::comparing {
namespace {

std::string extent_text(CellRect cells) {
    const std::string size = fmt::format("{}x{}", cells.width, cells.height);
    return cells.corner() == CellPos{} ? size : size + " from " + to_string(cells.corner());
}

/// Notes the cells of `shared` in which one plane differs. `here` and `there` read it at a cell.
template <class Read, class Text>
void compare_plane(CellRect shared, std::string_view what, const Read& here, const Read& there,
                   const Text& text, Comparison& comparison) {
    std::size_t count = 0;
    CellPos first;
    for (const CellPos cell : shared) {
        if (count == 0) first = cell;
        count += here(cell) != there(cell);
    }
    if (count == 0) return;
    comparison.add(Aspect::cells,
                   fmt::format("{} differs in {}, first at {}: {} here, {} there", what,
                               counted(count, "cell"), to_string(first), text(here(first)),
                               text(there(first))),
                   first);
}

void compare_cells(const Cells& here, const Cells& there, Comparison& comparison) {
    if (here.bounds() != there.bounds()) {
        const auto text = [](const Cells& cells) {
            return cells.empty() ? "none" : extent_text(cells.bounds());
        };
        comparison.add(Aspect::cells,
                       fmt::format("cells: {} here, {} there", text(here), text(there)));
    }
    const CellRect shared = intersect(here.bounds(), there.bounds());
    const auto compare_bits = [&](std::string_view what, const BitGrid& a, const BitGrid& b) {
        const auto reader = [](const BitGrid& bits) {
            return [&bits](CellPos at) { return bits[at]; };
        };
        const auto text = [](bool blocked) { return blocked ? "blocked" : "open"; };
        if (a != b) compare_plane(shared, what, reader(a), reader(b), text, comparison);
    };
    compare_bits("walking", here.walk_blocked(), there.walk_blocked());
    compare_bits("flying", here.fly_blocked(), there.fly_blocked());

    if (here.barred() != there.barred()) {
        const auto sides = [](const Cells& cells) {
            return [&cells](CellPos at) { return cells.barred().value_or(at); };
        };
        const auto text = [](std::uint8_t barred) {
            return barred == 0 ? "none" : join(side_names(barred), " and ");
        };
        compare_plane(shared, "the set of barred sides", sides(here), sides(there), text,
                      comparison);
    }

    if (here.heights() == there.heights()) return;
    const auto reader = [](const Cells& cells) {
        return [&cells](CellPos at) { return int{cells.heights().value_or(at)}; };
    };
    compare_plane(
        shared, "the height", reader(here), reader(there), [](int height) { return height; },
        comparison);
}

/// Says which cells a region holds, in a few words that differ if the cells do.
void say_cells(Described& thing, const std::vector<CellRun>& runs) {
    if (runs.empty()) return;
    CellRect box;
    std::size_t count = 0;
    std::uint64_t hash = 0;
    for (const CellRun run : runs) {
        box = unite(box, {run.left, run.y, run.right - run.left, 1});
        count += run.right - run.left;
        hash = hash_position(hash + run.y, run.left, run.right);
    }
    thing.cell = CellPos{runs.front().left, runs.front().y};
    const std::string extent =
        fmt::format("{}x{} at {}", box.width, box.height, to_string(box.corner()));
    thing.say("cells", count == box.area()
                           ? extent
                           : fmt::format("{} of {} (pattern {:08x})", count, extent, hash >> 32));
}

template <class Item>
Described thing_of(const Item& item, const Comparison& comparison) {
    Described thing{describe(item), fmt::format("{} {}", name_of(item.kind), item.object)};
    thing.say("kind", std::string(name_of(item.kind)));
    thing.say("name", item.name);
    thing.say("id", item.id ? std::to_string(*item.id) : "");
    thing.say("script", item.script);
    comparison.say_properties(thing, item.properties);
    return thing;
}

/// The kind and the name or, for want of a name, the first cell.
template <class Item>
std::string alias_of(const Item& item, std::optional<CellPos> cell) {
    if (!item.name.empty()) return describe(item);
    return cell ? fmt::format("{} at {}", name_of(item.kind), to_string(*cell)) : "";
}

std::vector<Described> region_things(const Scene& scene, bool exact, const Comparison& comparison) {
    std::vector<Described> things;
    for (const Region& region : scene.regions) {
        Described& thing = things.emplace_back(thing_of(region, comparison));
        say_cells(thing, cell_runs(scene, region));
        thing.alias = alias_of(region, thing.cell);
        if (exact && !region.whole_map) thing.say("shape", exact_text(region.shape));
        thing.say("target", region.target.map);
        thing.say("landing", describe_landing(region.target, scene.projection.cells_per_tile));
    }
    return things;
}

std::vector<Described> entity_things(const Scene& scene, bool exact, const Comparison& comparison) {
    const auto points_text = [&](const Entity& entity) {
        std::vector<std::string> points;
        points.reserve(entity.points.size());
        for (const PlanePoint point : entity.points) {
            points.push_back(to_string(cell_at(scene.projection, point)) +
                             (exact ? " at pixel " + exact_text(point) : ""));
        }
        return join(points, " ");
    };
    // Formats number routes differently, so a monster's route is told by where it leads.
    std::map<int, std::string> routes;
    for (const Entity& entity : scene.entities) {
        if (entity.kind == EntityKind::patrol) routes.emplace(entity.object, points_text(entity));
    }
    std::vector<Described> things;
    for (const Entity& entity : scene.entities) {
        Described& thing = things.emplace_back(thing_of(entity, comparison));
        if (!entity.points.empty()) thing.cell = cell_at(scene.projection, entity.points.front());
        thing.alias = alias_of(entity, thing.cell);
        thing.say("position", points_text(entity));
        if (!entity.patrol) continue;
        const auto route = routes.find(*entity.patrol);
        thing.say("route", route != routes.end() ? route->second
                                                 : fmt::format("#{} (missing)", *entity.patrol));
    }
    return things;
}

std::vector<Described> map_things(const Scene& scene, const Comparison& comparison) {
    Described map{"the map"};
    comparison.say_properties(map, scene.properties);
    return {map};
}

}  // namespace
}  // namespace libmap::comparing

namespace libmap {

std::string_view name_of(Aspect aspect) {
    constexpr std::array names{"cells", "regions", "entities", "art", "properties"};
    return names[static_cast<int>(aspect)];
}

std::vector<Difference> compare_scenes(const Scene& here, const Scene& there,
                                       const CompareOptions& options) {
    using namespace comparing;
    Comparison comparison(options);
    const bool exact = here.projection == there.projection &&
                       (options.same_format || (has_art(here, options) && has_art(there, options)));
    if (comparison.wants(Aspect::cells)) compare_cells(here.cells, there.cells, comparison);
    if (comparison.wants(Aspect::regions)) {
        comparison.add(Aspect::regions, region_things(here, exact, comparison),
                       region_things(there, exact, comparison));
    }
    if (comparison.wants(Aspect::entities)) {
        comparison.add(Aspect::entities, entity_things(here, exact, comparison),
                       entity_things(there, exact, comparison));
    }
    if (comparison.wants(Aspect::art)) compare_art(here, there, comparison);
    comparison.add(Aspect::properties, map_things(here, comparison), map_things(there, comparison));
    return comparison.take();
}

}  // namespace libmap
