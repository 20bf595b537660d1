#pragma once

#include <map>

#include "libmap/suggest/things.hpp"
#include "libmap/suggest/value_shape.hpp"

// Which things are doors, and where those land.

namespace libmap::suggest {

/// A thing with a value that may name a map.
struct Door {
    const Thing* thing = nullptr;
    std::string map_text;
    int target = -1;
    /// What a template could ask of it, but for the target.
    std::vector<std::pair<std::string, std::string>> words;

    const std::string* word(std::string_view name) const;
};

/// One reading of where doors land.
struct Landing {
    LandingForm form = LandingForm::none;
    std::vector<std::string> words;  ///< One, or x and y.
    std::string place_field;         ///< What names a place.
    std::set<Sort> place_sorts;      ///< Empty if any object will do.
    std::string beside;              ///< The property of places that gives a side.

    // The evidence:
    std::size_t given = 0;      ///< Doors that have these words, and a known target.
    std::size_t found = 0;      ///< Those whose place exists, or whose numbers lie on the target.
    std::size_t near_back = 0;  ///< Those that land close to a door which leads back.
    std::size_t open = 0;       ///< Those that land on an open cell, if the maps have cells.
    double score = 0;
    std::vector<std::pair<int, CellPos>> cells;  ///< Each found one's map and cell.
    std::vector<const Thing*> places;
};

/// Things that name maps in the same way.
struct DoorKind {
    std::string field;  ///< A property, which may be a glob; or "object.name" or "object.class".
    ValueShape shape;
    std::set<Sort> sorts;
    bool any_sort = false;  ///< No other sort of thing has the field.
    int spelling = exact;
    std::vector<Door> doors;
    std::size_t naming = 0;         ///< Doors that name a map…
    std::size_t naming_others = 0;  ///< …and not their own.

    std::vector<Landing> landings;  ///< Each serves doors that lack the words of those before.
    std::vector<Landing> runners_up;
    /// Why these are not taken for doors; empty if they are.
    std::string objection;
};

/// The maps, and what is on them.
struct Evidence {
    Evidence(std::span<const Scene* const> maps, bool but_portals)
        : scenes(maps), lookup(maps), things(gather_things(maps, lookup, but_portals)) {}

    std::span<const Scene* const> scenes;
    MapLookup lookup;
    std::vector<std::vector<Thing>> things;
};

/// Every way in which things name other maps, with its landings; the most convincing first.
std::vector<DoorKind> find_doors(const Evidence& evidence);

/// Fills in the kind's landings, and may be called again once the maps have cells.
void find_landings(const Evidence& evidence, DoorKind& kind);

/// A property's name, which is kept in lower case, as the doors spell it.
std::string spelling_of(const std::string& word, const DoorKind& kind);

/// `the property "to" of objects of class "door"`
std::string describe(const DoorKind& kind);

/// What a part of a value is called before its use is known.
std::string part_name(std::size_t index);

}  // namespace libmap::suggest
