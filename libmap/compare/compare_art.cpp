#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "libmap/compare/compare_facts.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/meaning/layers.hpp"

namespace libmap::comparing {
namespace {

std::string colour_text(Rgba c) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", c.a, c.r, c.g, c.b);
}

std::string tile_text(const Scene& scene, Tile tile) {
    if (tile.empty()) return "none";
    const TileRef found = find_tile(scene.tilesets, tile);
    const std::string flips =
        tile.flips() ? fmt::format(" with flips {:04b}", tile.flips() >> 28) : "";
    return found ? fmt::format("{} of \"{}\"{}", found.index, found.tileset->name, flips)
                 : fmt::format("unknown id {}{}", tile.id(), flips);
}

/// The layers that are content, by their name and, where that repeats, their rank.
std::vector<std::pair<std::string, const Layer*>> content_layers(const Scene& scene,
                                                                 const CompareOptions& options) {
    std::vector<std::pair<std::string, const Layer*>> layers;
    std::map<std::string, int> ranks;
    for (const Layer* layer : all_layers(scene.layers)) {
        // These are only how one format stores cells, and regions or buildings.
        const bool is_means = is_marker_layer(*layer, *scene.conventions) ||
                              (layer->kind == LayerKind::objects && layer->objects.empty());
        if (is_means && !options.same_format) continue;
        const int rank = ++ranks[layer->name];
        layers.emplace_back(
            fmt::format("layer \"{}\"{}", layer->name, rank > 1 ? fmt::format(" ({})", rank) : ""),
            layer);
    }
    return layers;
}

Described titled(const std::string& title) { return {title, title, {}, {{"title", title}}}; }

Described layer_thing(const std::string& title, const Layer& layer, const Comparison& comparison) {
    constexpr std::array kinds{"tiles", "objects", "image", "group"};
    constexpr std::array modes{"normal",     "add",        "multiply",   "screen",
                               "overlay",    "darken",     "lighten",    "color-dodge",
                               "color-burn", "hard-light", "soft-light", "difference",
                               "exclusion"};
    Described thing = titled(title);
    thing.say("kind", kinds[static_cast<int>(layer.kind)]);
    thing.say("class", layer.type);
    thing.say("visible", layer.visible ? "yes" : "no");
    thing.say("opacity", fmt::format("{:.3f}", layer.opacity));
    thing.say("blend mode", modes[static_cast<int>(layer.blend)]);
    if (comparison.options().same_format) thing.say("locked", layer.locked ? "yes" : "no");
    thing.say("tint", colour_text(layer.tint));
    thing.say("offset", exact_text(PlanePoint{layer.offset.x, layer.offset.y}));
    thing.say("order", layer.sort_by_y ? "by y" : "as listed");
    thing.say("repeats", std::string(layer.repeat_x ? "x" : "") + (layer.repeat_y ? "y" : ""));
    comparison.say_properties(thing, layer.properties);
    return thing;
}

Described object_thing(const Scene& scene, const std::string& layer, const Object& object,
                       const Comparison& comparison) {
    Described thing{fmt::format("object #{}", object.id), fmt::format("object {}", object.id),
                    cell_at(scene.projection, object.shape.position)};
    thing.say("on", layer);
    thing.say("name", object.name);
    thing.say("class", object.type);
    thing.say("shape", exact_text(object.shape));
    thing.say("tile", tile_text(scene, object.tile));
    thing.say("visible", object.visible ? "yes" : "no");
    thing.say("opacity", fmt::format("{:.3f}", object.opacity));
    comparison.say_properties(thing, object.properties);
    return thing;
}

Described grid_thing(const Scene& scene) {
    constexpr std::array kinds{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    constexpr std::array orders{"right-down", "right-up", "left-down", "left-up"};
    const Projection& p = scene.projection;
    Described thing = titled("the grid");
    thing.say("orientation", kinds[static_cast<int>(p.orientation)]);
    thing.say("tile size", fmt::format("{}x{}", p.tile.width, p.tile.height));
    if (is_staggered(p)) {
        thing.say("stagger", fmt::format("{} {}", p.stagger_even ? "even" : "odd",
                                         p.stagger_x ? "columns" : "rows"));
        thing.say("side", std::to_string(p.hex_side));
    }
    if (p.orientation == Orientation::oblique) thing.say("skew", to_string(p.skew));
    thing.say("tiles", fmt::format("{}x{} from {}", scene.bounds.width, scene.bounds.height,
                                   to_string(scene.bounds.corner())));
    thing.say("drawing order", orders[static_cast<int>(scene.render_order)]);
    thing.say("background", colour_text(scene.background));
    return thing;
}

std::vector<Described> art_things(const Scene& scene, bool with_grid,
                                  const Comparison& comparison) {
    std::vector<Described> things;
    if (with_grid) things.push_back(grid_thing(scene));
    for (const auto& [title, layer] : content_layers(scene, comparison.options())) {
        things.push_back(layer_thing(title, *layer, comparison));
        for (const Object& object : layer->objects)
            things.push_back(object_thing(scene, title, object, comparison));
    }
    for (const Building& building : scene.buildings) {
        things.push_back({fmt::format("building \"{}\"", building.art->name),
                          fmt::format("building {}", building.id),
                          building.cell,
                          {{"art", building.art->name}, {"cell", to_string(building.cell)}}});
    }
    if (!comparison.options().same_format) return things;
    for (const TilesetUse& use : scene.tilesets)
        things.push_back(titled("tileset \"" + use.tileset->name + '"'));
    return things;
}

bool same_pixels(const Picture& a, const Picture& b) {
    if (a == b) return true;
    if (!a || !b) return false;
    const bool both_files = !a.embedded() && !b.embedded() && a.key() == b.key();
    if (both_files && identity_of(a.path()) == identity_of(b.path())) return true;
    try {
        const auto alike = [](Rgba x, Rgba y) { return x == y || (x.a == 0 && y.a == 0); };
        const auto pixels = a.pixels().values();
        return a.pixels().bounds() == b.pixels().bounds() &&
               std::equal(pixels.begin(), pixels.end(), b.pixels().values().begin(), alike);
    } catch (const Error&) {
        // Maps can be compared without their art: then only the name is left to go by.
        return both_files && a.path().filename() == b.path().filename();
    }
}

bool same_tile_pictures(const Tileset& a, const Tileset& b) {
    if (a.sheet || b.sheet) return same_pixels(a.sheet, b.sheet);
    return std::all_of(a.tiles.begin(), a.tiles.end(), [&](const auto& tile) {
        const auto other = b.tiles.find(tile.first);
        return other != b.tiles.end() && same_pixels(tile.second.picture, other->second.picture);
    });
}

Described tileset_thing(const Tileset& tileset, const Comparison& comparison) {
    Described thing = titled("tileset \"" + tileset.name + '"');
    thing.say("tiles", fmt::format("{} of {}x{}", tileset.tile_count, tileset.tile_size.width,
                                   tileset.tile_size.height));
    thing.say("margin and spacing", fmt::format("{} and {}", tileset.margin, tileset.spacing));
    thing.say("offset", to_string(tileset.offset));
    thing.say("drawn at", tileset.scale_to_grid ? "the grid's size" : "its own size");
    thing.say("fill mode", tileset.keep_aspect ? "keep the aspect" : "stretch");
    for (const TerrainSet& set : tileset.terrain_sets) {
        std::vector<std::string> names;
        names.reserve(set.terrains.size());
        for (const Terrain& terrain : set.terrains) names.push_back(terrain.name);
        std::uint64_t hash = 0;
        for (const auto& [tile, wang] : set.tiles) {
            for (const auto terrain : wang) hash = hash_position(hash, tile, terrain);
        }
        thing.say("terrain set \"" + set.name + '"',
                  fmt::format("{} (pattern {:08x})", join(names, "/"), hash >> 32));
    }
    for (const auto& [id, info] : tileset.tiles) {
        Described tile;
        tile.say("class", info.type);
        if (info.probability != 1) tile.say("probability", fmt::format("{:.4g}", info.probability));
        for (const Frame frame : info.animation)
            tile.say("frame", fmt::format("{} for {} ms", frame.tile, frame.milliseconds));
        for (const Shape& shape : info.collision) tile.say("collision", exact_text(shape));
        for (const auto& [index, shape] : info.shape_info) {
            tile.say(fmt::format("shape {}", index + 1),
                     fmt::format(R"(named "{}" of class "{}")", shape.name, shape.type));
            comparison.say_properties(tile, shape.properties);
        }
        comparison.say_properties(tile, info.properties);
        std::vector<std::string> facts;
        facts.reserve(tile.facts.size());
        for (const auto& [name, value] : tile.facts) facts.push_back(name + ' ' + value);
        thing.say(fmt::format("tile {}", id), join(facts, ", "));
    }
    comparison.say_properties(thing, tileset.properties);
    return thing;
}

void compare_tilesets(const Scene& here, const Scene& there, Comparison& comparison) {
    std::multimap<std::string, const Tileset*> others;
    for (const TilesetUse& use : there.tilesets)
        others.emplace(use.tileset->name, use.tileset.get());
    for (const TilesetUse& use : here.tilesets) {
        const Tileset& a = *use.tileset;
        const auto other = others.lower_bound(a.name);
        if (other == others.end() || other->first != a.name) continue;
        const Tileset& b = *others.extract(other).mapped();
        if (&a == &b) continue;
        comparison.add(Aspect::art, {tileset_thing(a, comparison)}, {tileset_thing(b, comparison)});
        if (!same_tile_pictures(a, b)) {
            comparison.add(Aspect::art, fmt::format("tileset \"{}\": the pictures differ", a.name));
        }
    }
}

Described building_art_thing(const BuildingArt& art) {
    const auto listed = [](std::vector<CellPos> cells) {
        sort_unique(cells);
        std::vector<std::string> texts;
        texts.reserve(cells.size());
        for (const CellPos cell : cells) texts.push_back(to_string(cell));
        return join(texts, " ");
    };
    Described thing = titled("the art of \"" + art.name + '"');
    thing.say("anchor", to_string(art.anchor));
    thing.say("base", to_string(art.left) + ' ' + to_string(art.main) + ' ' + to_string(art.right));
    thing.say("sort point", to_string(art.sort));
    thing.say("footprint", listed(art.footprint));
    thing.say("covered cells", listed(art.covered));
    return thing;
}

/// Compares the art of the buildings that stand in both scenes, each pair of kinds once.
void compare_building_art(const Scene& here, const Scene& there, Comparison& comparison) {
    std::multimap<std::pair<std::string_view, CellPos>, const BuildingArt*> others;
    for (const Building& other : there.buildings)
        others.insert({{other.art->name, other.cell}, other.art.get()});
    std::set<std::pair<const BuildingArt*, const BuildingArt*>> compared;
    for (const Building& building : here.buildings) {
        const BuildingArt& a = *building.art;
        const auto [other, end] = others.equal_range({a.name, building.cell});
        if (other == end) continue;
        const BuildingArt& b = *others.extract(other).mapped();
        if (&a == &b || !compared.emplace(&a, &b).second) continue;
        const Described thing = building_art_thing(a);
        comparison.add(Aspect::art, {thing}, {building_art_thing(b)});
        if (!same_pixels(a.body, b.body) || !same_pixels(a.roof, b.roof))
            comparison.add(Aspect::art, thing.title + ": the pictures differ", building.cell);
    }
}

void compare_tiles(const Scene& here, const Layer& a, const Scene& there, const Layer& b,
                   const std::string& title, Comparison& comparison) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> equal;  // Pairs of ids that mean one tile.
    std::pair<std::uint32_t, std::uint32_t> last_equal;
    std::size_t count = 0;
    TilePos first;
    for (const TilePos at : intersect(a.tiles.bounds(), b.tiles.bounds())) {
        const std::pair pair(a.tiles[at].bits, b.tiles[at].bits);
        if (pair == last_equal) continue;
        if (equal.contains(pair) || tile_text(here, a.tiles[at]) == tile_text(there, b.tiles[at])) {
            equal.insert(last_equal = pair);
        } else if (count++ == 0) {
            first = at;
        }
    }
    if (count == 0) return;
    comparison.add(Aspect::art,
                   fmt::format("{} differs in {}, first at tile {}: {} here, {} there", title,
                               counted(count, "tile"), to_string(first),
                               tile_text(here, a.tiles[first]), tile_text(there, b.tiles[first])),
                   cells_of(here.projection, first).corner());
}

void compare_layers(const Scene& here, const Scene& there, Comparison& comparison) {
    const auto others = content_layers(there, comparison.options());
    auto previous = others.begin();
    for (const auto& [title, layer] : content_layers(here, comparison.options())) {
        const auto other = std::find_if(others.begin(), others.end(),
                                        [&t = title](const auto& o) { return o.first == t; });
        if (other == others.end()) continue;
        if (other < previous) comparison.add(Aspect::art, title + " lies lower there");
        previous = other;
        compare_tiles(here, *layer, there, *other->second, title, comparison);
        if (!same_pixels(layer->picture, other->second->picture)) {
            comparison.add(Aspect::art, title + ": the pictures differ");
        }
    }
}

}  // namespace

bool has_art(const Scene& scene, const CompareOptions& options) {
    return !scene.buildings.empty() || !content_layers(scene, options).empty();
}

void compare_art(const Scene& here, const Scene& there, Comparison& comparison) {
    const bool both = has_art(here, comparison.options()) && has_art(there, comparison.options());
    comparison.add(Aspect::art, art_things(here, both, comparison),
                   art_things(there, both, comparison));
    compare_layers(here, there, comparison);
    compare_tilesets(here, there, comparison);
    compare_building_art(here, there, comparison);
}

}  // namespace libmap::comparing
