#pragma once

#include <unordered_map>

#include "libmap/world/map_names.hpp"

namespace libmap::suggest {

/// The ways in which a text may name a map, from the strictest.
enum Spelling : int {
    exact,        ///< As a portal may.
    stem,         ///< With another folder or extension than the file has.
    loose,        ///< With other punctuation, after "to", or without what all names share.
    first_title,  ///< By a property of the map; one more for each further such property.
};

/// Finds the maps that a text could name.
class MapLookup {
public:
    explicit MapLookup(std::span<const Scene* const> scenes);

    /// The map that the text names in that spelling, or a stricter one of the file's; -1 if none.
    int find(std::string_view text, int spelling, int from) const;
    /// Quickly, whether it names one in any.
    bool knows(std::string_view text) const;

    int spelling_count() const { return first_title + static_cast<int>(titles_.size()); }
    /// The property that a spelling from `first_title` on goes by.
    const std::string& title_property(int spelling) const;
    const MapNames& names() const { return names_; }

private:
    using Index = std::unordered_map<std::string, int>;

    void add_titles(std::span<const Scene* const> scenes);

    MapNames names_;
    Index loose_;  ///< -1 for what fits several maps.
    std::vector<std::pair<std::string, Index>> titles_;
};

}  // namespace libmap::suggest
