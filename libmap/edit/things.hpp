#pragma once

#include <array>

#include "libmap/edit/arguments.hpp"
#include "libmap/edit/change.hpp"

// Regions, entities and buildings: finding, moving and removing them.
namespace libmap::editing {

inline constexpr std::array region_kinds{RegionKind::trigger, RegionKind::portal, RegionKind::spawn,
                                         RegionKind::start};
inline constexpr std::array entity_kinds{EntityKind::monster, EntityKind::npc, EntityKind::patrol};

/// One of a scene's regions, entities or buildings. It lasts until that list changes.
struct Handle {
    enum class List : std::uint8_t { region, entity, building };

    List list = List::region;
    std::size_t index = 0;
    std::string_view kind;
    int number = 0;
    std::string name;
    CellRect cells;  ///< The box around it; a building's own cell; empty if it is unplaced.

    /// `portal #12 "ferry"`
    std::string title() const;
};

std::vector<Handle> all_things(const Scene& scene);

/// Whether a word such as "portal" or "region" stands for the thing. An empty one does for all.
bool is_of_kind(const Handle& thing, std::string_view word);

/// The kinds of regions and entities, and "building".
std::vector<std::string> addable_kinds();
/// Those, and "region" and "entity".
std::vector<std::string> kind_words();

/// The thing with this number or name, of any kind if `kind` is empty. Throws unless just one fits.
Handle find_thing(SceneIndex& index, std::string_view kind, std::string_view key);

/// Takes a word for a kind, singular or plural, and returns the singular; empty if none is next.
std::string read_kind(Arguments& arguments);

/// Reads `NUMBER` or `NAME`, and finds that.
Handle read_thing(Arguments& arguments, SceneIndex& index, std::string_view kind);

/// The things of a kind that have a cell of their box in `area`; with no area, all of them.
std::vector<Handle> things_in(SceneIndex& index, std::string_view kind,
                              std::optional<CellRect> area);

/// Reads `in X,Y[,W,H]`, if that is next.
std::optional<CellRect> read_scope(Arguments& arguments);

/// Moves the thing's top left cell to the corner of `to`. If that has a size, a region takes it.
void move_thing(Change& change, const Handle& thing, CellRect to);

/// The things must be in the order of `all_things`.
void remove_things(Change& change, const std::vector<Handle>& things);

/// Returns the building's id. Throws if its footprint would leave the map or meet a blocked cell.
int place_building(Change& change, const std::shared_ptr<const BuildingArt>& art, CellPos cell);
void move_building(Change& change, std::size_t index, CellPos cell);
void remove_buildings(Change& change, std::vector<std::size_t> positions);

}  // namespace libmap::editing
