#include "libmap/formats/server/scn_items.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libmap/formats/server/rectangles.hpp"

namespace libmap::server {
namespace {

/// A position in cells as world units with four decimals. Rounding down keeps it in its cell.
std::string units_text(double cells) {
    return fmt::format("{:.4f}", std::floor(cells / 2 * 1e4 + 1e-6) / 1e4);
}

/// What a monster calls its route once the new ones have their numbers.
int route_number(int route, const NewNumbers& routes) {
    if (const auto renumbered = routes.find(route); renumbered != routes.end())
        return renumbered->second;
    // A new route has taken a number that led nowhere: the monster must not start walking it.
    const auto taken = [&](const auto& entry) { return entry.second == route; };
    return std::any_of(routes.begin(), routes.end(), taken) ? -1 : route;
}

/// Turns one scene's regions and entities into keys.
class ItemWriter {
public:
    ItemWriter(const Scene& scene, std::set<std::string>& lost)
        : scene_(scene),
          origin_(cell_bounds(scene).corner()),
          cell_(shape_of(scene.projection, {0, 0, 1, 1})),
          lost_(lost) {}

    ListItem area(const Region& region) {
        add_identity(region);
        add_sides(region);
        if (!region.name.empty()) add("name", region.name);
        if (region.kind != RegionKind::trigger) add("kind", std::string(name_of(region.kind)));
        if (!region.target.map.empty()) add("dest_map", region.target.map);
        if (const auto landing = region.target.landing(scene_.projection.cells_per_tile)) {
            add("dest_x", units_text(landing->x));
            add("dest_z", units_text(landing->y));
        }
        return finish(region);
    }

    ListItem monster(const Entity& entity, const NewNumbers& routes) {
        add_identity(entity);
        add("name", entity.name);
        if (entity.points.empty()) {
            add("pos_x", "");
            add("pos_z", "");
        } else {
            add_point("pos_x", "pos_z", entity.points.front());
        }
        add("patrol_id", std::to_string(entity.patrol ? route_number(*entity.patrol, routes) : -1));
        if (entity.kind == EntityKind::npc) add("kind", "npc");
        return finish(entity);
    }

    ListItem route(const Entity& entity) {
        add(std::string(point_count_key), std::to_string(entity.points.size()));
        for (std::size_t i = 0; i < entity.points.size(); ++i) {
            add_point(fmt::format("POSX{}", i), fmt::format("POSZ{}", i), entity.points[i]);
        }
        if (entity.id || !entity.script.empty()) add_identity(entity);
        if (!entity.name.empty()) add("name", entity.name);
        return finish(entity);
    }

private:
    void add(std::string key, std::string value) {
        if (fits_ini(key, value)) {
            fields_.push_back({std::move(key), std::move(value)});
        } else {
            lost_.insert(fmt::format("each \"{}\" that a line of an INI file cannot hold", key));
        }
    }

    template <class Item>
    void add_identity(const Item& item) {
        add("guid", std::to_string(item.id.value_or(0)));
        const auto number = parse_integer(item.script);
        add("script_id", std::to_string(number.value_or(-1)));
        if (number || item.script.empty()) return;
        add("script_name", item.script);
        lost_.insert(
            "scripts that are no numbers (kept as script_name, which servers do not fire)");
    }

    void add_point(std::string x_key, std::string y_key, PlanePoint point) {
        double x = point.x / cell_.width;
        double y = point.y / cell_.height;
        if (is_staggered(scene_.projection)) {
            const CellPos cell = cell_at(scene_.projection, point);
            x = cell.x + 0.5;
            y = cell.y + 0.5;
        }
        add(std::move(x_key), units_text(x - origin_.x));
        add(std::move(y_key), units_text(y - origin_.y));
    }

    void add_sides(const Region& region) {
        const Shape& shape = region.shape;
        if (is_upright_rectangle(scene_.projection, region)) {
            add_point("left", "top", shape.position);
            add_point("right", "bottom", shape.position + PlanePoint{shape.width, shape.height});
            return;
        }
        const auto rectangles = rectangles_of(scene_, region);
        if (rectangles.size() > 1) {
            lost_.insert("the outline of regions that are no rectangles (each becomes its box)");
        }
        CellRect box;
        for (const CellRect part : rectangles) box = unite(box, part);
        add("left", units_text(box.x - origin_.x));
        add("top", units_text(box.y - origin_.y));
        add("right", units_text(box.right() - origin_.x));
        add("bottom", units_text(box.bottom() - origin_.y));
    }

    template <class Item>
    ListItem finish(const Item& item) {
        const auto own = static_cast<std::ptrdiff_t>(fields_.size());
        for (const Property& property : item.properties) {
            const auto taken = [&](const IniField& f) {
                return equal_ignoring_case(f.key, property.name);
            };
            if (std::none_of(fields_.begin(), fields_.begin() + own, taken)) {
                add(property.name, property.value);
            } else {
                lost_.insert(
                    fmt::format("the property \"{}\", whose name is taken", property.name));
            }
        }
        return {item.object, std::exchange(fields_, {})};
    }

    const Scene& scene_;
    CellPos origin_;
    Shape cell_;
    std::set<std::string>& lost_;
    std::vector<IniField> fields_;
};

}  // namespace

const ListKind* list_of(const Scene& scene, const Entity& entity) {
    for (const Path& file : scene.extra_entity_files) {
        if (utf8(file) == entity.place.file) return nullptr;
    }
    return entity.kind == EntityKind::patrol ? &patrol_list : &monster_list;
}

std::vector<ListItem> list_items(const Scene& scene, const ListKind& kind, const NewNumbers& routes,
                                 std::set<std::string>& lost) {
    ItemWriter writer(scene, lost);
    std::vector<ListItem> items;
    if (&kind == &event_list) {
        for (const Region& region : scene.regions) items.push_back(writer.area(region));
        return items;
    }
    for (const Entity& entity : scene.entities) {
        if (list_of(scene, entity) != &kind) continue;
        items.push_back(&kind == &patrol_list ? writer.route(entity)
                                              : writer.monster(entity, routes));
    }
    return items;
}

}  // namespace libmap::server
