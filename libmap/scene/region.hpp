#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/scene/properties.hpp"
#include "libmap/scene/shape.hpp"

namespace libmap {

enum class RegionKind : std::uint8_t { trigger, portal, spawn, start };

std::string_view name_of(RegionKind kind);

/// Where a portal leads. Files give the landing in cells or in the target's tiles, and how many
/// cells those have is known only from the target. A part that the file lacks is left empty.
struct Target {
    std::string map;  ///< The stem of the map's file.
    std::optional<CellPos> cell;
    std::optional<TilePos> tile;  ///< Counts only if there is no `cell`.
    // The landing may instead be given in one of these ways, which only the target can turn into
    // cells. The first that is there counts.
    std::optional<PlanePoint> pixel;
    std::optional<int> object;  ///< The id of an object on the target.
    std::string place;          ///< The name of an object on the target.
    bool random = false;        ///< The game picks any open cell, on purpose.

    /// The cell landed on, in a map with that many cells to a tile's side.
    std::optional<CellPos> landing(int cells_per_tile) const;

    friend bool operator==(const Target&, const Target&) = default;
};

/// What a region was made from.
enum class Origin : std::uint8_t {
    own,     ///< Nothing: it is the only record of itself, and is edited and written as it is.
    object,  ///< An object in the scene's layers, by an entry of the conventions.
    tiles,   ///< Tiles in the scene's layers, by an entry of the conventions.
    table,   ///< A row of a portal table, which is no part of the map's file.
};

struct Region {
    /// What findings call it by: a Tiled object id, the N of an INI section. Writers match regions
    /// with their source by it.
    int object = 0;
    std::optional<std::int64_t> id;  ///< What the game calls it by.
    std::string script;              ///< Fired on entering; empty for none.
    RegionKind kind = RegionKind::trigger;
    std::string name;
    /// Only a server's rectangle can have no area: a shape drawn with no size is a point or a line.
    Shape shape;
    bool whole_map = false;  ///< It covers every cell, whatever its shape.
    Target target;           ///< Of a portal.
    Properties properties;   ///< All but those that the fields above stand for.
    Place place;
    Origin origin = Origin::own;
    int entry = 0;                 ///< For objects and tiles: which entry of the conventions.
    bool fires_on_arrival = true;  ///< Whether landing in this portal takes it.
    bool conditional = false;      ///< It fires only sometimes.

    /// Whether its findings are to be notes.
    bool ignored() const { return find_property(properties, "ignore") != nullptr; }

    friend bool operator==(const Region&, const Region&) = default;
};

/// A line of a script that sends players to a map. Unlike a portal, it may never run.
struct ScriptLink {
    std::string script;  ///< The name of the NPC or function that has the line.
    CellRect from;       ///< The cells on which one can set it off; empty if none is known.
    Target target;       ///< With a `cell`, or `random`.
    Place place;

    friend bool operator==(const ScriptLink&, const ScriptLink&) = default;
};

enum class EntityKind : std::uint8_t { monster, npc, patrol };

std::string_view name_of(EntityKind kind);

/// A monster, an NPC or a patrol route.
struct Entity {
    int object = 0;  ///< As in `Region`. Monsters name a patrol route by this number.
    std::optional<std::int64_t> id;
    std::string script;
    EntityKind kind = EntityKind::monster;
    std::string name;
    std::vector<PlanePoint> points;  ///< Its position, or a route's points; none if unplaced.
    std::optional<int> patrol;       ///< The route that a monster walks.
    bool placeholder = false;        ///< A script moves it before anyone sees it.
    Properties properties;
    Place place;
    bool needs_open_cell = true;  ///< False if it never moves, and is used from a distance.

    bool ignored() const { return find_property(properties, "ignore") != nullptr; }

    friend bool operator==(const Entity&, const Entity&) = default;
};

}  // namespace libmap
