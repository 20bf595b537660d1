#pragma once

#include <map>
#include <set>

#include "libmap/formats/server/scn_list.hpp"

// Regions and entities as the keys of a section.
namespace libmap::server {

struct ListItem {
    int object = 0;
    std::vector<IniField> fields;
};

/// The numbers under which new items were written, by `ListItem::object`.
using NewNumbers = std::map<int, int>;

/// The list in which an entity is written; null for one from an extra entity file.
const ListKind* list_of(const Scene& scene, const Entity& entity);

/// The scene's regions or entities that belong in the list. Adds to `lost` what has no place there.
std::vector<ListItem> list_items(const Scene& scene, const ListKind& kind, const NewNumbers& routes,
                                 std::set<std::string>& lost);

struct SplicedList {
    Bytes bytes;
    NewNumbers new_numbers;
    std::vector<int> numbers;  ///< Of the section of each item, in their order.
    bool changed = false;      ///< The items differed from the file's, even if its bytes stay.
};

/// The file, changed only as far as needed to hold `items`. Sections that its count switches off
/// stay off, and those that it includes stay in.
SplicedList splice_list(const IniFile& file, const ListKind& kind,
                        const std::vector<ListItem>& items);

}  // namespace libmap::server
