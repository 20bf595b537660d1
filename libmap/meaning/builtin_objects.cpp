#include "libmap/meaning/builtin_objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "libmap/core/text.hpp"
#include "libmap/meaning/rules.hpp"
#include "libmap/meaning/subject.hpp"

namespace libmap {
namespace {

constexpr std::string_view id_key = "tilewright:id";  ///< Empty for none.
constexpr std::string_view landing_key = "tilewright:dest-cell";
constexpr std::string_view whole_map_key = "tilewright:whole-map";
constexpr std::string_view keep_empty_key = "tilewright:no-area";
constexpr std::string_view patrol_key = "tilewright:patrol";
constexpr std::string_view placeholder_key = "tilewright:placeholder";
constexpr std::string_view unplaced_key = "tilewright:unplaced";
constexpr std::string_view entity_prefix = "tilewright:";

/// Takes those properties out of an object's that fields of a region or entity stand for.
class PropertyTaker {
public:
    PropertyTaker(const Object& object, Findings& flaws)
        : object_(object), rest_(object.properties), flaws_(flaws) {}

    Properties& rest() { return rest_; }

    std::optional<Property> take(std::string_view name) {
        const Property* found = find_property(rest_, name);
        if (found == nullptr) return std::nullopt;
        Property property = *found;
        rest_.erase(rest_.begin() + (found - rest_.data()));
        return property;
    }

    std::optional<bool> take_flag(std::string_view name) {
        const auto property = take(name);
        return property ? parse_bool(property->value) : std::nullopt;
    }

    /// Nothing if the property is absent, empty or bad. It is not taken.
    std::optional<std::int64_t> number(std::string_view name, std::int64_t most) {
        const Property* property = find_property(rest_, name);
        if (property == nullptr || trim(property->value).empty()) return std::nullopt;
        if (const auto whole = parse_integer(property->value);
            whole && *whole <= most && *whole >= -most)
            return whole;
        if (const auto any = parse_number(property->value);
            any && std::abs(*any) < static_cast<double>(most)) {
            return static_cast<std::int64_t>(std::floor(*any));
        }
        const Region named{
            .object = object_.id, .properties = object_.properties, .place = object_.place};
        flaws_.push_back(
            make_finding(rules::bad_number, named,
                         fmt::format("{} of object #{} is \"{}\", which is no usable number",
                                     property->name, object_.id, property->value)));
        return std::nullopt;
    }

    std::optional<std::int64_t> take_id() {
        for (const std::string_view name : {id_key, std::string_view("region_id")}) {
            if (find_property(rest_, name) == nullptr) continue;
            const auto id = number(name, std::numeric_limits<std::int64_t>::max());
            take(name);
            return id;
        }
        return object_.id;
    }

    std::string take_script() {
        for (const std::string_view name : {"script", "script_id"}) {
            const auto script = take(name);
            const std::string_view value = script ? trim(script->value) : "";
            if (value.empty() || value == "-1") continue;
            return script->type == "file" ? utf8(path_from_utf8(value).filename())
                                          : std::string(value);
        }
        return "";
    }

private:
    const Object& object_;
    Properties rest_;
    Findings& flaws_;
};

/// Designers also write the target as a file's name or path.
std::string map_stem(const Property& property) {
    const Path path = resolve_path({}, trim(property.value));
    const std::string extension = extension_of(path);
    const bool file = property.type == "file" || extension == ".tmx" || extension == ".tmj" ||
                      extension == ".json";
    return file ? utf8(path.stem()) : std::string(trim(property.value));
}

Target take_target(PropertyTaker& properties, const Projection& projection) {
    constexpr std::int64_t farthest = 1 << 24;
    Target target;
    if (const auto map = properties.take("dest_map")) target.map = map_stem(*map);
    const auto x = properties.number("dest_x", farthest);
    const auto y = properties.number("dest_y", farthest);
    if (!x || !y) return target;
    properties.take("dest_x");
    properties.take("dest_y");
    target.tile = {static_cast<int>(*x), static_cast<int>(*y)};

    // The exact cell counts until a designer points the portal at another tile.
    const std::string exact = properties.take(landing_key).value_or(Property{}).value;
    const std::vector<std::string_view> parts = split(exact, ',');
    if (parts.size() != 2) return target;
    const auto part = [&](std::size_t i) {
        return static_cast<int>(
            std::clamp(parse_integer(parts[i]).value_or(farthest), -farthest, farthest));
    };
    if (const CellPos cell{part(0), part(1)}; tile_of(projection, cell) == target.tile)
        return {target.map, cell};
    return target;
}

bool covers_map_by_convention(RegionKind kind, const Shape& shape) {
    return kind == RegionKind::spawn && shape.kind == ShapeKind::point &&
           shape.position == PlanePoint{};
}

void put_flag(Properties& properties, std::string_view name, bool value, bool unsaid = false) {
    put_property(properties, name,
                 value != unsaid ? std::optional(value ? "true" : "false") : std::nullopt, "bool");
}

std::optional<std::string> unless_empty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

/// Changes what regions and entities have in common, from what the object said `before`.
template <class Thing>
void write_common(const Thing& thing, const Thing& before, Object& object) {
    object.name = thing.name;
    Properties& properties = object.properties;
    if (thing.properties != before.properties) {
        std::erase_if(properties, [&](const Property& property) {
            return std::find(before.properties.begin(), before.properties.end(), property) !=
                   before.properties.end();
        });
        for (const Property& property : thing.properties) {
            // One that a field stands for, such as `dest_x`, keeps its type.
            if (find_property(properties, property.name) == nullptr) {
                properties.push_back(property);
            } else {
                put_property(properties, property.name, property.value, property.type);
            }
        }
    }
    if (thing.id != before.id) {
        const std::string_view name =
            thing.id && find_property(properties, "region_id") != nullptr ? "region_id" : id_key;
        put_property(properties, name, thing.id ? std::to_string(*thing.id) : "");
    }
    if (thing.script != before.script) {
        const bool by_id = find_property(properties, "script_id") != nullptr;
        remove_property(properties, by_id ? "script" : "script_id");
        put_property(properties, by_id ? "script_id" : "script", unless_empty(thing.script));
    }
}

void write_target(const Target& target, const Target& before, const Projection& projection,
                  Properties& properties) {
    if (target.map != before.map) put_property(properties, "dest_map", unless_empty(target.map));
    if (target.cell == before.cell && target.tile == before.tile) return;
    const std::optional<TilePos> tile =
        target.cell ? tile_of(projection, *target.cell) : target.tile;
    put_property(properties, "dest_x", tile ? std::optional(std::to_string(tile->x)) : std::nullopt,
                 "int");
    put_property(properties, "dest_y", tile ? std::optional(std::to_string(tile->y)) : std::nullopt,
                 "int");
    put_property(properties, landing_key,
                 target.cell ? std::optional(fmt::format("{},{}", target.cell->x, target.cell->y))
                             : std::nullopt);
}

}  // namespace

Shape without_empty_area(Shape shape) {
    const bool box = shape.kind == ShapeKind::rectangle || shape.kind == ShapeKind::ellipse ||
                     shape.kind == ShapeKind::capsule;
    if (!box || (shape.width != 0 && shape.height != 0)) return shape;
    if (shape.width == 0 && shape.height == 0) return {.position = shape.position};
    return {.kind = ShapeKind::polyline,
            .position = shape.position,
            .rotation = shape.rotation,
            .points = {{0, 0}, {shape.width, shape.height}}};
}

void put_property(Properties& properties, std::string_view name, std::optional<std::string> value,
                  std::string type) {
    const Property* old = find_property(properties, name);
    if (!value) {
        remove_property(properties, name);
    } else if (old != nullptr && (old->type.empty() || old->type == type ||
                                  (old->type == "int" && parse_integer(*value)))) {
        properties[old - properties.data()].value = std::move(*value);
    } else {
        set_property(properties, {std::string(name), std::move(*value), std::move(type)});
    }
}

void reshape(Object& object, const Shape& before, const Shape& after, const Scene& map,
             PlanePoint offset) {
    Shape shape = after;
    // What was only moved keeps the form that it has in the file.
    shape.position = before.position;
    if (shape == before || (!object.tile.empty() && shape.kind == ShapeKind::point)) {
        shape = object.shape;
    }
    shape.position = after.position;
    // A tile object's position is not the corner of its rectangle.
    object.shape = shape;
    object.shape.position =
        shape.position - (ground_shape(object, map, offset).position - shape.position);
}

std::optional<EntityKind> entity_kind_of(const Object& object) {
    if (!object.type.starts_with(entity_prefix) || !object.tile.empty()) return std::nullopt;
    for (const EntityKind kind : {EntityKind::monster, EntityKind::npc, EntityKind::patrol}) {
        if (std::string_view(object.type).substr(entity_prefix.size()) == name_of(kind))
            return kind;
    }
    return std::nullopt;
}

Region builtin_region(const Object& object, RegionKind kind, const Scene& map, PlanePoint offset,
                      Findings& flaws) {
    PropertyTaker properties(object, flaws);
    Region region{.object = object.id,
                  .id = properties.take_id(),
                  .script = properties.take_script(),
                  .kind = kind,
                  .name = object.name,
                  .shape = ground_shape(object, map, offset),
                  .place = object.place};
    if (properties.take_flag(keep_empty_key) != true)
        region.shape = without_empty_area(std::move(region.shape));
    region.whole_map =
        properties.take_flag(whole_map_key)
            .value_or(covers_map_by_convention(kind, without_empty_area(object.shape)));
    if (kind == RegionKind::portal) region.target = take_target(properties, map.projection);
    region.properties = std::move(properties.rest());
    return region;
}

Entity entity_from(const Object& object, EntityKind kind, PlanePoint offset, Findings& flaws) {
    PropertyTaker properties(object, flaws);
    Entity entity{.object = object.id,
                  .id = properties.take_id(),
                  .script = properties.take_script(),
                  .kind = kind,
                  .name = object.name,
                  .patrol = properties.number(patrol_key, std::numeric_limits<int>::max()),
                  .placeholder = properties.take_flag(placeholder_key) == true,
                  .place = object.place};
    properties.take(patrol_key);
    if (properties.take_flag(unplaced_key) != true) {
        entity.points = object.shape.points;
        if (entity.points.empty()) entity.points.emplace_back();
        for (PlanePoint& point : entity.points) point = point + object.shape.position + offset;
    }
    entity.properties = std::move(properties.rest());
    return entity;
}

void write_builtin_region(const Region& region, const Scene& map, PlanePoint offset,
                          Object& object) {
    Findings ignored;
    if (!holds(*builtin_region_entry(region.kind).objects,
               {map, nullptr, &object, find_tile(map.tilesets, object.tile)}))
        object.type = name_of(region.kind);
    const Region before = builtin_region(object, region.kind, map, offset, ignored);
    write_common(region, before, object);
    if (region.kind == RegionKind::portal && region.target != before.target) {
        // The region's properties may have changed what the object says.
        const Target said = builtin_region(object, region.kind, map, offset, ignored).target;
        write_target(region.target, said, map.projection, object.properties);
    }
    if (region.shape != before.shape) {
        reshape(object, before.shape, region.shape, map, offset);
        put_flag(object.properties, keep_empty_key,
                 without_empty_area(region.shape) != region.shape);
    }
    if (region.shape != before.shape || region.whole_map != before.whole_map) {
        put_flag(object.properties, whole_map_key, region.whole_map,
                 covers_map_by_convention(region.kind, without_empty_area(object.shape)));
    }
}

void write_entity(const Entity& entity, PlanePoint offset, Object& object) {
    Findings ignored;
    object.type = std::string(entity_prefix).append(name_of(entity.kind));
    const Entity before = entity_from(object, entity.kind, offset, ignored);
    write_common(entity, before, object);
    if (entity.patrol != before.patrol) {
        put_property(object.properties, patrol_key,
                     entity.patrol ? std::optional(std::to_string(*entity.patrol)) : std::nullopt,
                     "int");
    }
    put_flag(object.properties, placeholder_key, entity.placeholder);
    put_flag(object.properties, unplaced_key, entity.points.empty());
    if (entity.points == before.points) return;
    object.shape = {.position =
                        entity.points.empty() ? PlanePoint{} : entity.points.front() - offset};
    if (entity.points.size() < 2) return;
    // From a whole number, so that adding it to the points again gives exactly what they were.
    const PlanePoint start{std::floor(object.shape.position.x),
                           std::floor(object.shape.position.y)};
    object.shape = {.kind = ShapeKind::polyline, .position = start};
    for (const PlanePoint point : entity.points)
        object.shape.points.push_back(point - offset - start);
}

}  // namespace libmap
