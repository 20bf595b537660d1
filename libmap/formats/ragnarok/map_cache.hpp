#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libmap/formats/ragnarok/cell_types.hpp"

namespace libmap::ragnarok {

/// The longest name of a map that the servers tell from others.
inline constexpr std::size_t longest_map_name = 11;

/// rAthena's map_cache.dat: the deflated types of many maps, each behind its name and size.
class MapCache {
public:
    struct Entry {
        std::string name;
        Size size;
        std::size_t offset = 0;   ///< Of its header, in the file.
        std::string_view packed;  ///< Empty if the file ends within it.
    };

    /// Inflates nothing. Of a file that is cut off, it has the maps up to the cut.
    MapCache(Path file, Bytes bytes);

    /// In the file's order. Of two with one name the first counts, and only that is here.
    const std::vector<Entry>& entries() const { return entries_; }
    const Entry* find(std::string_view name) const;
    /// A `cache-damaged` finding, if the file ends before its last map.
    const std::optional<Finding>& damage() const { return damage_; }

    // These throw an `Error` if the map is missing or damaged.
    CellTypes types_of(std::string_view name) const;
    Scene read(std::string_view name) const;

private:
    Path file_;
    Bytes bytes_;
    std::vector<Entry> entries_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::optional<Finding> damage_;
};

}  // namespace libmap::ragnarok
