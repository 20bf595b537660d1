#include "libmap/meaning/tile_effects.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libmap/core/text.hpp"
#include "libmap/meaning/builtin_objects.hpp"
#include "libmap/meaning/cell_properties.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/rules.hpp"

namespace libmap {
namespace {

std::optional<std::int8_t> tile_height(const Property& height, TileRef tile, Findings& flaws) {
    const auto number = parse_number(height.value);
    if (number && *number >= -128 && *number <= 127)
        return static_cast<std::int8_t>(std::lround(*number));
    flaws.push_back(
        make_finding(rules::bad_number, tile.tileset->place,
                     fmt::format("{} of tile {} in \"{}\" is \"{}\", not a number from -128 to 127",
                                 height.name, tile.index, tile.tileset->name, height.value)));
    return std::nullopt;
}

/// `instead` is what an object that shows the tile says, which overrides what the tile does.
TileEffect own_effect(const Scene& scene, TileRef tile, Findings& flaws,
                      const CellProperties& instead = {}) {
    const TileInfo* info = tile.info();
    if (info == nullptr) return {};
    CellProperties said = cell_properties(info->properties, *scene.conventions);
    for (const auto flag :
         {&CellProperties::walkable, &CellProperties::solid, &CellProperties::flyable}) {
        if ((said.*flag).has_value() && (instead.*flag).has_value()) said.*flag = instead.*flag;
    }
    return {
        .clears = said.walkable == true,
        .blocks_walking = said.blocks_walking(),
        .blocks_flying = said.blocks_flying(),
        .has_shapes = !info->collision.empty(),
        .flyable = said.flyable == true,
        .height = said.height != nullptr ? tile_height(*said.height, tile, flaws) : std::nullopt};
}

/// What an object does by the built-in entries: what its tile does, or else it is a wall.
TileEffect builtin_object_effect(const Subject& subject, bool is_wall, Findings& flaws) {
    const CellProperties said = cell_properties(subject.properties(), *subject.scene.conventions);
    TileEffect effect = own_effect(subject.scene, subject.tile, flaws, said);
    effect.flyable |= said.flyable == true;
    if (effect.has_shapes || !is_wall || is_region(subject) || entity_kind_of(*subject.object))
        return effect;
    return {.blocks_walking = true, .blocks_flying = !effect.flyable};
}

/// The sides that the template does not list; nothing if its words are lacking.
std::optional<std::uint8_t> unlisted_sides(const Template& list, const Subject& subject) {
    const auto text = list.empty() ? std::nullopt : fill(list, subject);
    if (!text) return std::nullopt;
    if (const auto sides = parse_sides(*text)) return side::all & ~*sides;
    const TileRef tile = subject.tile;
    const bool is_object = subject.object != nullptr;
    throw Error(is_object ? subject.object->place : tile.tileset->place,
                fmt::format("{} gives \"{}\" for {}:{}, which is no list of the sides left, right, "
                            "up and down",
                            is_object ? fmt::format("object #{}", subject.object->id)
                                      : fmt::format("tile {}", tile.index),
                            *text, list.place.file, list.place.line));
}

TileEffect sides_effect(const CellEntry& entry, const Subject& subject) {
    const auto no_entry = unlisted_sides(entry.enter, subject);
    if (no_entry == side::all)
        return {.clears = true, .blocks_walking = true, .blocks_flying = true};
    return {.clears = no_entry.has_value(),
            .no_entry = no_entry.value_or(0),
            .no_exit = unlisted_sides(entry.leave, subject).value_or(0)};
}

bool reads(const std::optional<Selector>& selector, Effect effect, const Scene& scene,
           const LayerView& view) {
    if (!selector) return false;
    if (effect < Effect::properties) return admits(*selector, scene, view);
    return view.collision != (effect == Effect::properties);
}

}  // namespace

bool is_invisible(TileRef tile) {
    try {
        const TileArt art = art_of(tile);
        if (!art.picture) return false;
        const Image& pixels = art.picture.pixels();
        for (const PixelPos at : intersect(art.part, pixels.bounds())) {
            if (pixels[at].a != 0) return false;
        }
        return true;
    } catch (const Error& unreadable) {
        throw Error(tile.tileset->place,
                    std::string("which collision tiles block depends on their picture: ") +
                        unreadable.what());
    }
}

bool tiles_describe_cells(const Scene& scene) {
    for (const TilesetUse& use : scene.tilesets) {
        if (role_of(use.tileset->properties) == roles::collision) continue;
        for (const auto& [index, info] : use.tileset->tiles) {
            const CellProperties said = cell_properties(info.properties, *scene.conventions);
            if (said.walkable || said.solid || said.flyable || said.height != nullptr ||
                !info.collision.empty())
                return true;
        }
    }
    return false;
}

bool reads_tiles(const CellEntry& entry, const Scene& scene, const LayerView& view) {
    return view.layer->kind == LayerKind::tiles && reads(entry.tiles, entry.effect, scene, view);
}

bool reads_objects(const CellEntry& entry, const Scene& scene, const LayerView& view) {
    return view.layer->kind == LayerKind::objects &&
           reads(entry.objects, entry.effect, scene, view);
}

TileEffect effect_of(const CellEntry& entry, const Subject& subject, Findings& flaws) {
    const bool is_object = subject.object != nullptr;
    if (!entry.is_builtin() && !holds(is_object ? *entry.objects : *entry.tiles, subject))
        return {};
    const TileInfo* info = subject.tile.info();
    switch (entry.effect) {
        case Effect::block:
            return {.blocks_walking = true, .blocks_flying = true};
        case Effect::open:
            return {.clears = true};
        case Effect::water:
            return {.blocks_walking = true};
        case Effect::shapes:
            return {.has_shapes =
                        subject.tile ? info != nullptr && !info->collision.empty() : is_object};
        case Effect::edge:
            return {.is_edge = true};
        case Effect::sides:
            return is_object || subject.tile ? sides_effect(entry, subject) : TileEffect{};
        case Effect::properties:
            return is_object ? builtin_object_effect(subject, false, flaws)
                             : own_effect(subject.scene, subject.tile, flaws);
        case Effect::collision_objects:
            return builtin_object_effect(subject, true, flaws);
        case Effect::collision_tiles:
            return collision_effect(subject.scene, subject.tile, flaws);
    }
    return {};
}

TileEffect collision_effect(const Scene& scene, TileRef tile, Findings& flaws) {
    TileEffect effect = own_effect(scene, tile, flaws);
    if (!effect.clears && !effect.blocks_walking && !is_invisible(tile)) {
        effect.blocks_walking = true;
        effect.blocks_flying = !effect.flyable;
    }
    // A tile that cannot be seen has only its shapes to speak for it.
    effect.has_shapes &= !effect.clears && !effect.blocks_walking;
    effect.clears = false;
    return effect;
}

}  // namespace libmap
