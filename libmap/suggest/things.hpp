#pragma once

#include <set>

#include "libmap/core/text.hpp"
#include "libmap/meaning/subject.hpp"
#include "libmap/suggest/map_lookup.hpp"

namespace libmap::suggest {

/// An object, or the first use of a tile that names a map: what may be a door or a place.
struct Thing {
    int map = 0;
    const Object* object = nullptr;  ///< Null for a tile.
    const Properties* properties = nullptr;
    std::string_view type;
    std::string_view layer;
    CellRect cells;

    std::string_view name() const { return object != nullptr ? trim(object->name) : ""; }
    CellPos middle() const { return {cells.x + cells.width / 2, cells.y + cells.height / 2}; }
};

/// The things of each map. With `but_portals`, those that are known as portals are left out.
std::vector<std::vector<Thing>> gather_things(std::span<const Scene* const> scenes,
                                              const MapLookup& lookup, bool but_portals);

/// What tells a sort of thing from others: its class, else its name or its layer.
struct Sort {
    std::string key;  ///< Of a selector: "class", "name" or "layer".
    std::string value;

    friend auto operator<=>(const Sort&, const Sort&) = default;
};

/// `field` is what holds the thing's data, and so cannot tell its sort.
Sort sort_of(const Thing& thing, std::string_view field = {});

/// A selector for these sorts; one for everything if no single key tells them.
std::string selector_for(const std::set<Sort>& sorts);

}  // namespace libmap::suggest
