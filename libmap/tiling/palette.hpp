#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libmap/tiling/base_ground.hpp"
#include "libmap/tiling/survey.hpp"
#include "libmap/tiling/variants.hpp"

namespace libmap::tiling {

/// Marks a tileset whose tiles were composed.
inline constexpr std::string_view composed_property = "tilewright:composed";

/// A terrain's number in a palette: the higher, the higher its priority. 0 is no terrain.
using Rank = std::uint8_t;
inline constexpr int max_terrains = 254;

struct PaletteTerrain {
    std::string name;
    Rgba colour;
    Rank stacking = 0;   ///< Its rank by the tilesets alone, which decides how tiles are composed.
    Rank ground = 0;     ///< In an edge or mixed set: the terrain that it lies on.
    bool fades = false;  ///< It has transitions to no terrain, so it grows a rim on empty tiles.
    bool on_base_ground = false;  ///< Those transitions are opaque: they show the base ground.
};

/// A terrain set as part of a palette.
struct PaletteSet {
    TilesetUse use;
    const TerrainSet* set = nullptr;
    int id_count = 0;  ///< The tileset's tiles, less those whose ids the next tileset has taken.
    bool composed = false;
    bool borrowed = false;    ///< The map itself does not have the tileset.
    std::vector<Rank> ranks;  ///< By the set's own numbers.
    ColourSample bare;        ///< What its transitions show where they have no terrain.
};

/// What a tile is to a palette.
struct TileTerrain {
    enum class Kind : std::uint8_t { beyond, empty, foreign, terrain };

    WangId id{};  ///< In ranks, as the tile is turned.
    Kind kind = Kind::beyond;
    bool lone = false;
    bool plain = false;             ///< All its sides have one terrain.
    std::array<Rank, 2> highest{};  ///< The two highest terrains that it belongs to.
    int set = 0;                    ///< In `Palette::sets`.
    bool on_ground = false;         ///< It is foreign, and shows something on the base ground.

    bool is_terrain() const { return kind == Kind::terrain; }
    /// The base ground is read as the plain tile of no terrain.
    bool is_base_ground() const { return is_terrain() && plain && !lone && highest[0] == 0; }
};

/// Terrains that can be joined with each other, and the tiles that do so: terrain sets of one kind
/// and tile size that are linked by the names of their terrains, or by what they show where they
/// have none.
struct Palette {
    TerrainKind kind = TerrainKind::corner;
    Projection projection;
    std::vector<PaletteTerrain> terrains;  ///< By rank.
    std::vector<PaletteSet> sets;          ///< A tile is read by the first that has it.
    Rank base = 0;       ///< What lies beneath all others: 0 if any tile has a side of no terrain.
    bool walls = false;  ///< Its terrain stops at the map's edge.
    bool has_lone_piece = false;
    Variants variants;
    Variants lone_pieces;                   ///< All under the id of no terrain.
    std::vector<std::size_t> shared_tiles;  ///< See `joins`.
    std::optional<BaseGround> base_ground;

    /// Whether someone has drawn a tile in which these two terrains meet.
    bool joins(Rank a, Rank b) const { return a == b || shared_tiles[a * terrains.size() + b] > 0; }
    /// 0 if there is no terrain of that name, in any letter case.
    Rank rank_of(std::string_view name) const;
    TileTerrain read(Tile tile) const;
    /// The tileset's tile that one of the palette's variants is.
    TileRef source_of(const Variant& variant) const;
};

struct PaletteRequest {
    std::string terrain_set;                ///< If not empty, only the sets of this name.
    std::span<const std::string> priority;  ///< See `AutotileOptions`.
    std::span<const TilesetUse> borrowed;
    /// Of sets that share tiles, the one that covers most of this layer comes first.
    const Survey* survey = nullptr;
    bool by_tags_alone = false;  ///< Read no art: find no base ground, and link sets only by name.
};

/// The palettes of a scene's tilesets. Sets that are marked as wall styles are in none.
std::vector<Palette> make_palettes(const Scene& scene, const PaletteRequest& request = {});

/// For each palette, the readings of a survey's tiles by number. A tile that several palettes have
/// is foreign to all but the first.
std::vector<std::vector<TileTerrain>> read_survey(std::span<const Palette> palettes,
                                                  const Survey& survey);

/// A name for the terrain with this number, even if the artist gave it none or gave it twice.
std::string terrain_name(const Tileset& tileset, const TerrainSet& set, std::size_t number);

}  // namespace libmap::tiling
