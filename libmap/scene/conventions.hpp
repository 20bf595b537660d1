#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libmap/core/pattern.hpp"
#include "libmap/scene/scene.hpp"

// A game's words for walls and doors, as data: docs/conventions.md. `meaning/` reads and applies
// it.

namespace libmap {

/// Any of which may fit. An empty list asks nothing.
using Globs = std::vector<std::string>;

/// A project's own names for tile properties, each mapped to the built-in one that it stands for.
using PropertyNames = std::map<std::string, std::string>;

/// Chooses tiles or objects. All that it asks must hold.
struct Selector {
    /// A property that must be there, with one of these values.
    struct Condition {
        std::string name;  ///< A glob too.
        Globs values;
    };

    Globs layer;  ///< Or a group above it.
    Globs type;   ///< The class.
    Globs name;
    std::vector<Condition> where;
    Globs tileset;
    Globs id;
    std::optional<bool> visible;
    Globs map;                     ///< The map's name.
    std::vector<Selector> unless;  ///< None of these may hold.
    std::optional<bool> outside;   ///< Whether an object's own x and y lie off the map.
};

/// Text in which each `{word}` is to be filled in.
struct Template {
    struct Piece {
        std::string text;
        bool is_word = false;
    };

    std::vector<Piece> pieces;
    Place place;

    bool empty() const { return pieces.empty(); }
};

/// What all entries have: the things that they are about.
struct Entry {
    std::optional<Selector> tiles;
    std::optional<Selector> objects;
    Place place;  ///< With no line for a built-in entry.
};

enum class Effect : std::uint8_t {
    block,
    open,
    water,
    shapes,
    edge,
    sides,
    // The built-in entries, in their order:
    properties,         ///< What tiles say of themselves, outside the collision layers.
    collision_objects,  ///< What lies on a collision layer blocks.
    collision_tiles,    ///< A tile on a collision layer blocks, unless it cannot be seen.
};

struct CellEntry : Entry {
    Effect effect = Effect::block;
    Template enter;
    Template leave;

    bool is_builtin() const { return effect >= Effect::properties; }
};

/// A pattern for the whole value of each property whose name fits.
struct PropertyMatch {
    std::string property;
    Pattern pattern;
};

enum class LandingForm : std::uint8_t { none, cell, tile, pixel, place };

/// Where in a named place one lands.
enum class Arrive : std::uint8_t { centre, corner, anywhere, offset };

struct RegionEntry : Entry {
    RegionKind kind = RegionKind::trigger;
    /// The object also has the built-in properties: `script`, `region_id` and `tilewright:…`.
    bool builtin = false;
    std::vector<PropertyMatch> match;
    bool always_conditional = false;
    std::optional<Selector> conditional;
    std::optional<Selector> whole_map;  ///< Those of its objects that cover every cell.
    Template script;
    bool ignore_rotation = false;  ///< The game takes its objects as if they were upright.

    // Of portals:
    Template map;
    LandingForm form = LandingForm::none;
    Template landing;
    std::optional<Selector> places;  ///< Without it, any object.
    Template place_name;             ///< Without it, the object's name.
    Arrive arrive = Arrive::centre;
    Template beside;
    bool on_arrival = true;
};

/// All that is needed to make conventions again, and so all that a `.scene` stores of them.
struct Declaration {
    Path config;       ///< The `tilewright.toml`; empty for the built-in words.
    std::string text;  ///< Its content.
    Globs collision_layers;
    PropertyNames property_names;

    friend bool operator==(const Declaration&, const Declaration&) = default;
};

struct Conventions {
    Declaration declaration;

    std::vector<CellEntry> cells;      ///< A later one overrides.
    std::vector<RegionEntry> regions;  ///< By kind; of those that fit, the first counts.

    // How maps are found and named. Paths are relative to the config's folder.
    Globs exclude;
    Template map_name;  ///< Filled from a map's properties. Without it, the file names the map.
    std::map<std::string, std::string> aliases;
    std::vector<std::pair<Path, Place>> portal_tables;  ///< Resolved, and where each is named.
    /// Whether one walks between maps that touch. If unset, `Scene::layout` decides.
    std::optional<bool> edges;

    /// Whether the built-in sources of cells count.
    bool has_builtin_cells() const;
    /// Whether every entry is a built-in one, unchanged.
    bool is_builtin() const;
};

/// The entries that `builtin = true` stands for.
std::array<CellEntry, 3> builtin_cell_entries();
RegionEntry builtin_region_entry(RegionKind kind);

}  // namespace libmap
