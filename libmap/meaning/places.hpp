#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "libmap/scene/conventions.hpp"
#include "libmap/scene/region_index.hpp"

// The objects at which portals land and routes end.

namespace libmap {

/// The entry that a region was derived by; null if there is none, or it is a built-in one.
const RegionEntry* declared_entry_of(const Scene& scene, const Region& region);

/// Whether two regions were derived from the same object.
bool share_object(const Region& a, const Region& b);

/// Whether a portal's landing is an object, which needs no map if it is on the portal's own.
bool lands_at_place(const Target& target);

/// "(3,4)", "pixel 48,64", "#12" or a place's name; empty if the target has no landing.
std::string describe_landing(const Target& target, int cells_per_tile);

/// An object, region or entity as somewhere to go.
struct NamedPlace {
    int object = 0;
    std::string name;
    Shape shape;         ///< On the ground.
    PlanePoint corner;   ///< Its own x and y.
    std::string beside;  ///< The side on which one lands; empty for within.
    int namesakes = 0;   ///< Later places that have just this name.
};

/// A map's places, by name and by id. Where several have one name or id, the first counts.
class Places {
public:
    /// Those that the portals of `entry` may land at. With no entry, every object, region and
    /// entity, under its own name. Linear in their number.
    explicit Places(const Scene& scene, const RegionEntry* entry = nullptr);

    const std::vector<NamedPlace>& all() const { return places_; }
    /// The place that a target means, in another letter case if none has this one; or null.
    const NamedPlace* find(const Target& target) const;
    std::vector<std::string> names() const;

private:
    void add(NamedPlace place);

    std::vector<NamedPlace> places_;
    std::unordered_map<std::string, int> by_name_;
    std::unordered_map<std::string, int> by_lower_name_;
    std::unordered_map<int, int> by_object_;
};

/// Takes a cell of a door to the cell that lies as far into a place, or as far as the place goes.
struct DoorOffset {
    CellPos shift;
    CellRect within;

    CellPos landing_from(CellPos door_cell) const;
};

/// Where one comes out at a place.
struct PlaceLanding {
    std::vector<CellPos> cells;  ///< In reading order, and never none. They may be outside the map.
    std::optional<DoorOffset> offset;  ///< If the cell depends on where one entered the door.
};

/// Where `portal`, a region of `from`, sets one down at `place` on `to`. Only the door's cells that
/// are not `blocked` count. Nothing if the place's `beside` names no side.
std::optional<PlaceLanding> landing_at(const NamedPlace& place, const Scene& to, const Scene& from,
                                       const Region& portal, const BitGrid& blocked);

}  // namespace libmap
