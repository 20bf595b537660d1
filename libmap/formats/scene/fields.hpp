#pragma once

#include <concepts>
#include <type_traits>

#include "libmap/scene/conventions.hpp"

/// The layout of every record in a `.scene`: its fields in order, stated once for reading and for
/// writing. Stored files depend on these lists, so a field is only ever added at the end of one.
/// An older reader skips it, and in an older file it has its default value.
namespace libmap::scene_file {

template <class T, class Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

/// Text that names a file, and so is rebased like a path.
template <class Text>
struct FileName {
    Text& text;
};
template <class Text>
FileName(Text&) -> FileName<Text>;

// The chunks that list what records refer to by number.
inline constexpr std::string_view paths_tag = "PATH";
inline constexpr std::string_view pictures_tag = "PICT";
inline constexpr std::string_view building_arts_tag = "BART";

/// Whether a `FileName` is a path, and does not stand for a pipe or for no file.
inline bool is_path(std::string_view name) {
    return !name.empty() && name != "-" && name != "<stdin>";
}

// The highest value of each enumeration.
constexpr auto last(Orientation /*tag*/) { return Orientation::oblique; }
constexpr auto last(RenderOrder /*tag*/) { return RenderOrder::left_up; }
constexpr auto last(ShapeKind /*tag*/) { return ShapeKind::capsule; }
constexpr auto last(TerrainKind /*tag*/) { return TerrainKind::mixed; }
constexpr auto last(Alignment /*tag*/) { return Alignment::bottom_right; }
constexpr auto last(LayerKind /*tag*/) { return LayerKind::group; }
constexpr auto last(BlendMode /*tag*/) { return BlendMode::exclusion; }
constexpr auto last(RegionKind /*tag*/) { return RegionKind::start; }
constexpr auto last(Origin /*tag*/) { return Origin::table; }
constexpr auto last(EntityKind /*tag*/) { return EntityKind::patrol; }
constexpr auto last(Severity /*tag*/) { return Severity::error; }

void fields(auto& io, Is<Size> auto& v) { io(v.width, v.height); }
void fields(auto& io, Is<Rgba> auto& v) { io(v.r, v.g, v.b, v.a); }
void fields(auto& io, Is<Tile> auto& v) { io(v.bits); }
void fields(auto& io, Is<Frame> auto& v) { io(v.tile, v.milliseconds); }
void fields(auto& io, Is<Place> auto& v) { io(FileName{v.file}, v.line); }
void fields(auto& io, Is<Target> auto& v) {
    io(v.map, v.cell, v.tile, v.pixel, v.object, v.place, v.random);
}
void fields(auto& io, Is<Source> auto& v) { io(v.format, v.path, v.bytes, v.edited); }
void fields(auto& io, Is<TilesetUse> auto& v) { io(v.first_id, v.tileset); }
void fields(auto& io, Is<Building> auto& v) { io(v.id, v.art, v.cell, v.place); }

void fields(auto& io, Is<Property> auto& v) {
    io(v.name, v.type, v.custom_type);
    if (v.type == "file") {
        io(FileName{v.value});
    } else {
        io(v.value);
    }
    io(v.inherited);
}

void fields(auto& io, Is<Projection> auto& v) {
    io(v.orientation, v.tile, v.cells_per_tile, v.stagger_x, v.stagger_even, v.hex_side, v.y_up,
       v.skew);
}

void fields(auto& io, Is<Shape> auto& v) {
    io(v.kind, v.position, v.width, v.height, v.rotation, v.points);
}

void fields(auto& io, Is<Terrain> auto& v) {
    io(v.name, v.colour, v.icon, v.probability, v.properties);
}

void fields(auto& io, Is<TerrainSet> auto& v) {
    io(v.name, v.kind, v.terrains, v.tiles, v.icon, v.properties);
}

void fields(auto& io, Is<ShapeInfo> auto& v) { io(v.name, v.type, v.properties); }

void fields(auto& io, Is<TileInfo> auto& v) {
    io(v.type, v.probability, v.picture, v.part, v.animation, v.collision, v.properties,
       v.shape_info);
}

void fields(auto& io, Is<AllowedTurns> auto& v) {
    io(v.flip_horizontal, v.flip_vertical, v.rotate, v.prefer_unturned);
}

void fields(auto& io, Is<Tileset> auto& v) {
    io(v.name, v.file, v.place, v.tile_size, v.sheet, v.columns, v.tile_count, v.margin, v.spacing,
       v.offset, v.object_alignment, v.scale_to_grid, v.keep_aspect, v.isometric_grid, v.grid,
       v.turns, v.tiles, v.terrain_sets, v.properties);
}

void fields(auto& io, Is<Object> auto& v) {
    io(v.id, v.name, v.type, v.shape, v.tile, v.visible, v.properties, v.place, v.opacity);
}

void fields(auto& io, Is<Layer> auto& v) {
    io(v.kind, v.id, v.name, v.type, v.visible, v.opacity, v.tint, v.offset, v.properties, v.place,
       v.tiles, v.objects, v.sort_by_y, v.picture, v.repeat_x, v.repeat_y, v.children, v.locked,
       v.blend);
}

void fields(auto& io, Is<BuildingArt> auto& v) {
    io(v.name, v.body, v.roof, v.anchor, v.main, v.left, v.right, v.sort, v.footprint, v.covered);
}

void fields(auto& io, Is<Region> auto& v) {
    io(v.object, v.id, v.script, v.kind, v.name, v.shape, v.whole_map, v.target, v.properties,
       v.place, v.origin, v.entry, v.fires_on_arrival, v.conditional);
}

void fields(auto& io, Is<Entity> auto& v) {
    io(v.object, v.id, v.script, v.kind, v.name, v.points, v.patrol, v.placeholder, v.properties,
       v.place, v.needs_open_cell);
}

void fields(auto& io, Is<ScriptLink> auto& v) { io(v.script, v.from, v.target, v.place); }

void fields(auto& io, Is<Finding> auto& v) {
    io(v.rule, v.severity, v.place, v.cell, v.object, v.message, v.help, v.marks, v.ignored,
       FileName{v.landing_map}, v.extent, v.members);
}

void fields(auto& io, Is<Declaration> auto& v) {
    io(v.config, v.text, v.collision_layers, v.property_names);
}

/// Calls `chunk(tag, fields…)` for each chunk of a scene. `file` and `name` stand for the scene's.
void scene_chunks(Is<Scene> auto& v, auto& file, auto& name, const auto& chunk) {
    chunk("HEAD", file, v.projection, v.bounds, v.infinite, v.render_order, v.background,
          v.closed_border, v.properties, name, v.position, v.conventions, v.unlisted_ways,
          v.pixel_size, v.layout);
    chunk("TSET", v.tilesets);
    chunk("LAYR", v.layers);
    chunk("BLDG", v.buildings);
    chunk("CELL", v.cells);
    chunk("REGN", v.regions, v.script_links);
    chunk("ENTY", v.entities);
    chunk("FLAW", v.flaws);
    chunk("SRCE", v.sources, v.encoding, v.extra_entity_files, v.unsaved_objects);
}

}  // namespace libmap::scene_file
