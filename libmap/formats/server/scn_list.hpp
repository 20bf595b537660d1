#pragma once

#include <array>
#include <map>

#include "libmap/formats/server/ini.hpp"
#include "libmap/scene/scene.hpp"

// A scene's event, monster and patrol files are each a counted list of numbered sections.
namespace libmap::server {

struct ListKind {
    std::string_view scene_key;  ///< The key of the `.scn` that names the file.
    std::string_view source;     ///< The name of its `Source`.
    std::string_view suffix;     ///< Of a new file, after the scene's stem.
    std::string_view count_section;
    std::string_view count_key;
    std::string_view prefix;  ///< Of the sections' names, before the number.
};

inline constexpr ListKind event_list{"eventfile", "scn-events", "_area.ini",
                                     "area_info", "area_count", "area"};
inline constexpr ListKind monster_list{"monsterfile", "scn-monsters", "_monster.ini",
                                       "info",        "monstercount", "monster"};
inline constexpr ListKind patrol_list{"patrolpoint", "scn-patrols",  "_patrolpoint.ini",
                                      "INFO",        "PATROLNUMBER", "PATROL"};
/// Routes come before the monsters that refer to them.
inline constexpr std::array scene_lists{&patrol_list, &monster_list, &event_list};
/// The order of a scene's entities and flaws.
inline constexpr std::array lists_as_read{&monster_list, &patrol_list, &event_list};

inline constexpr std::string_view point_count_key = "PATROLPOINTNUM";

/// A world unit is two cells, of the default projection.
inline constexpr double plane_per_unit = 2.0 * Projection{}.tile.width;

/// A list's sections by their number; of those that share one, the first counts.
std::multimap<int, const IniSection*> numbered_sections(const IniFile& file, const ListKind& kind);

/// The key that holds the list's count; null if there is none.
const IniKey* find_count(const IniFile& file, const ListKind& kind);

/// A count's value; nothing if the key is null or holds no number.
std::optional<int> count_in(const IniKey* key);

/// A count that is too high, and the lowest value that switches nothing off.
struct LowerCount {
    const IniSection* section;
    IniField field;
};

/// What a list file holds.
struct ListContent {
    std::vector<Region> regions;
    std::vector<Entity> entities;
    Findings flaws;
    std::vector<LowerCount> lower_counts;  ///< They point into the `IniFile`.
};

ListContent read_list(const IniFile& file, const ListKind& kind);

/// The text of a list with no sections.
std::string empty_list(const ListKind& kind);

/// A flaw for each section whose name an earlier one has.
Findings repeated_sections(const IniFile& file, std::string_view prefix = {});

}  // namespace libmap::server
