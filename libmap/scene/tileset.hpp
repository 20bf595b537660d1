#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/image/picture.hpp"
#include "libmap/scene/properties.hpp"
#include "libmap/scene/shape.hpp"

namespace libmap {

/// What a layer holds at one place: a map-wide tile id (0 for nothing) and how it is turned.
struct Tile {
    static constexpr std::uint32_t flip_horizontal = 0x80000000;
    static constexpr std::uint32_t flip_vertical = 0x40000000;
    static constexpr std::uint32_t flip_diagonal = 0x20000000;  ///< Goes first; 60° on hexagons.
    static constexpr std::uint32_t rotate_120 = 0x10000000;     ///< Hexagons only.
    static constexpr std::uint32_t flip_mask = 0xF0000000;

    std::uint32_t bits = 0;

    constexpr std::uint32_t id() const { return bits & ~flip_mask; }
    constexpr std::uint32_t flips() const { return bits & flip_mask; }
    constexpr bool empty() const { return id() == 0; }

    friend constexpr bool operator==(Tile, Tile) = default;
};

/// A tile's terrains, clockwise from the top: top, top right, right, … top left. Each is a number
/// from 1 into `TerrainSet::terrains`, or 0 for none. "Top" is the grid's north (y - 1).
using WangId = std::array<std::uint8_t, 8>;

struct Terrain {
    std::string name;
    Rgba colour;
    int icon = -1;  ///< The tile that stands for it in an editor.
    double probability = 1;
    Properties properties;

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

enum class TerrainKind : std::uint8_t { corner, edge, mixed };

/// Terrains and the tiles that join them: a Wang set.
struct TerrainSet {
    std::string name;
    TerrainKind kind = TerrainKind::corner;
    std::vector<Terrain> terrains;  ///< Lowest priority first.
    std::map<int, WangId> tiles;    ///< By id within the tileset.
    int icon = -1;
    Properties properties;

    friend bool operator==(const TerrainSet&, const TerrainSet&) = default;
};

/// Marks an edge set as a wall style. It has two terrains: first "no wall", then the wall.
inline constexpr std::string_view wall_property = "tilewright:wall";
/// Marks the tile that belongs to its set's higher terrain although no side of it shows that.
inline constexpr std::string_view lone_property = "tilewright:lone";

struct Frame {
    int tile = 0;
    int milliseconds = 0;

    friend bool operator==(Frame, Frame) = default;
};

/// What a tileset says of one of a tile's collision shapes, beyond its outline.
struct ShapeInfo {
    std::string name;
    std::string type;
    Properties properties;

    friend bool operator==(const ShapeInfo&, const ShapeInfo&) = default;
};

/// What a tileset says of one tile, beyond its place in the sheet.
struct TileInfo {
    std::string type;
    double probability = 1;
    Picture picture;  ///< In a collection, where each tile has its own.
    PixelRect part;   ///< Of `picture`; empty for all of it.
    std::vector<Frame> animation;
    std::vector<Shape> collision;  ///< From the top left of the tile's picture.
    Properties properties;
    std::map<int, ShapeInfo> shape_info;  ///< By index in `collision`, where something is said.

    friend bool operator==(const TileInfo&, const TileInfo&) = default;
};

/// The point of a tile object's picture that lies at the object's position.
enum class Alignment : std::uint8_t {
    unspecified,  ///< Bottom left; bottom centre on an isometric map.
    top_left,
    top,
    top_right,
    left,
    centre,
    right,
    bottom_left,
    bottom,
    bottom_right
};

/// The ways in which a tileset lets auto-tiling turn its tiles.
struct AllowedTurns {
    bool flip_horizontal = false;
    bool flip_vertical = false;
    bool rotate = false;
    bool prefer_unturned = false;

    friend bool operator==(AllowedTurns, AllowedTurns) = default;
};

/// A sheet cut into equal tiles, or a collection of single pictures.
struct Tileset {
    std::string name;
    Path file;  ///< Its own file; empty if it is stored in the map.
    Place place;
    Size tile_size;  ///< Pixels; in a collection, the largest.
    Picture sheet;   ///< None in a collection.
    int columns = 0;
    int tile_count = 0;  ///< One more than the highest id; a collection may have gaps.
    int margin = 0;
    int spacing = 0;
    PixelPos offset;  ///< Added to the place where a tile is drawn.
    Alignment object_alignment = Alignment::unspecified;
    bool scale_to_grid = false;  ///< Tiles are drawn at the map's tile size, not their own…
    bool keep_aspect = false;    ///< …and without distortion.
    bool isometric_grid = false;
    Size grid;  ///< The tiles' footprint in pixels; empty if it is `tile_size`.
    AllowedTurns turns;
    std::map<int, TileInfo> tiles;  ///< Only those of which something is said.
    std::vector<TerrainSet> terrain_sets;
    Properties properties;

    friend bool operator==(const Tileset&, const Tileset&) = default;
};

/// A tileset as one map uses it: its tile 0 has the id `first_id` there.
struct TilesetUse {
    std::uint32_t first_id = 1;
    std::shared_ptr<const Tileset> tileset;  ///< Never null; the maps of a batch share it.

    Tile tile(int index) const { return {first_id + static_cast<std::uint32_t>(index)}; }

    friend bool operator==(const TilesetUse& a, const TilesetUse& b) {
        return a.first_id == b.first_id && (a.tileset == b.tileset || *a.tileset == *b.tileset);
    }
};

/// One tile of one tileset.
struct TileRef {
    const Tileset* tileset = nullptr;
    int index = 0;

    explicit operator bool() const { return tileset != nullptr; }
    /// Null if nothing is said of the tile.
    const TileInfo* info() const;
};

/// Looks a tile up in the tileset with the highest `first_id` not above it, as Tiled does where
/// ranges overlap. Nothing if the tile is empty or that tileset lacks it.
TileRef find_tile(std::span<const TilesetUse> tilesets, Tile tile);

/// The pixels of a tile: a part of a picture.
struct TileArt {
    Picture picture;
    PixelRect part;
};

/// Where a tile's pixels are; for an animated tile, those of its first frame.
TileArt art_of(TileRef tile);
/// The tile's own pixels, whether or not it is animated: what a frame that names it shows.
TileArt still_art_of(TileRef tile);

}  // namespace libmap
